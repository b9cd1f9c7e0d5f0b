// Which schemata does a verb take, and how often?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: $verb})-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN schema.key AS schema, schema.count AS count,
       CASE WHEN verb.count > 0 THEN round(1.0 * schema.count / verb.count, 3) END AS share
ORDER BY count DESC, schema
