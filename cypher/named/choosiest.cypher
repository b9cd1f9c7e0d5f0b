// Which verbs are the choosiest about what fills a slot?
// $slot = np:acc
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $slot AND schema.count >= 30
UNWIND [at IN range(0, size(schema.profile_slots) - 1) WHERE schema.profile_slots[at] = $slot] AS at
WITH schema, at, schema.strengths[at] AS strength ORDER BY strength DESC
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, schema.key AS schema, strength, schema.concepts[at] AS concepts
ORDER BY strength DESC, verb, schema
LIMIT 100
