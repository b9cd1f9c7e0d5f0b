// Which schemata do the most verbs have, among verbs with at least 20 uses?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Valgraph:Schema)
USING JOIN ON schema
WHERE verb.count >= 20 AND ($lang IS NULL OR verb.lang = $lang)
  AND schema.key IS NOT NULL AND schema.count IS NOT NULL
RETURN schema.key AS schema, count(*) AS verbs, sum(schema.count) AS uses
ORDER BY verbs DESC, schema
LIMIT 50
