// Queries over all schemata get their keys and counts from here, and need not read the nodes.
CREATE INDEX valgraph_schema_count IF NOT EXISTS FOR (schema:Schema) ON (schema.key, schema.count)
