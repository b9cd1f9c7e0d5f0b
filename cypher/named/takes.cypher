// Which verbs take a slot most often, and in which schema?
// $slot = prepnp:na:acc
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $slot AND schema.count IS NOT NULL
WITH schema, schema.count AS count ORDER BY count DESC
WHERE $slot IN schema.slots
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, schema.key AS schema, count
ORDER BY count DESC, verb, schema
LIMIT 200
