// Users' queries find schemata by their key.
CREATE INDEX valgraph_schema_key IF NOT EXISTS FOR (schema:Schema) ON (schema.key)
