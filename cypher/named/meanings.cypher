// Which meanings does a verb have, and in which schemata?
// $verb = prowadzić
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_MEANING]->(meaning:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN verb.headwords
OPTIONAL MATCH (meaning)-[uses:USES_SCHEMA]->(schema:Valgraph)
WHERE $verb IN schema.headwords
WITH verb, meaning, schema, uses ORDER BY uses.count DESC, schema.key
WITH verb, meaning, sum(uses.count) AS count, collect(schema.key) AS schemata
ORDER BY meaning.position
// A meaning that a person added has no uses at first.
WHERE schemata <> [] OR ($verb IN [verb.lemma, last(verb.headwords)]
                         AND NOT EXISTS { (meaning)-[:USES_SCHEMA]->() })
RETURN meaning.label AS meaning, count, schemata, meaning.id AS id, meaning.definition AS definition
