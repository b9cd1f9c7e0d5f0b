// Which verbs take $slot, such as prepnp:na:acc?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Schema)
WHERE $slot IN schema.slots AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lemma AS verb, sum(schema.count) AS count
ORDER BY count DESC, verb
