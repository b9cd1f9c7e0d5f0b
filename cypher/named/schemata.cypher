// Which schemata does $verb take, and how often?
MATCH (verb:Valgraph:Verb {lemma: $verb})-[:HAS_SCHEMA]->(schema:Schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN schema.key AS schema, schema.count AS count,
       round(1.0 * schema.count / verb.count, 3) AS share
ORDER BY count DESC, schema
