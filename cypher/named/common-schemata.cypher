// Which schemata do the most verbs have, of those with 20 uses?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE verb.count >= 20 AND ($lang IS NULL OR verb.lang = $lang)
RETURN schema.key AS schema, count(*) AS verbs, sum(schema.count) AS uses
ORDER BY verbs DESC, schema
LIMIT 50
