// Which verbs take a slot most often?
// $slot = prepnp:na:acc
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $slot AND $slot IN schema.slots
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, sum(schema.count) AS count
ORDER BY count DESC, verb
LIMIT 200
