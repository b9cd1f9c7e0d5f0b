// Index schemata by key and count, so that queries over all of them need not read the nodes.
CREATE INDEX valgraph_schema_count IF NOT EXISTS FOR (schema:Schema) ON (schema.key, schema.count)
