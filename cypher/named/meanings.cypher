// Which meanings does a verb have, and in which schemata?
// $verb = prowadzić
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_MEANING]->(meaning:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
OPTIONAL MATCH (meaning)-[uses:USES_SCHEMA]->(schema:Valgraph)
WHERE $verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl'])
WITH verb, meaning, schema, uses ORDER BY uses.count DESC, schema.key
WITH verb, meaning, sum(uses.count) AS count, collect(schema.key) AS schemata
ORDER BY meaning.position
WHERE $verb = verb.lemma OR count > 0
RETURN meaning.label AS meaning, count, schemata, meaning.id AS id, meaning.definition AS definition
