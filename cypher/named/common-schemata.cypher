// Which schemata do the most verbs have?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN schema.key AS schema, count(*) AS verbs, sum(schema.count) AS uses
ORDER BY verbs DESC, schema
LIMIT 50
