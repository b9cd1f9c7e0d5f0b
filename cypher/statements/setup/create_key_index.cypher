// Index schemata by key, for users' queries.
CREATE INDEX valgraph_schema_key IF NOT EXISTS FOR (schema:Schema) ON (schema.key)
