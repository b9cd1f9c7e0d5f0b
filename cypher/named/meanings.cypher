// Which meanings does a verb have, and in which schemata?
// $verb = prowadzić
MATCH (verb:Valgraph:Verb {lemma: $verb})-[:HAS_MEANING]->(meaning:Valgraph)
      <-[:EXPRESSES]-()<-[:HAS_COMPOUND]-(schema)
WHERE $lang IS NULL OR verb.lang = $lang
WITH meaning, schema ORDER BY meaning.position, schema.position
RETURN meaning.label AS meaning, meaning.count AS count, collect(DISTINCT schema.key) AS schemata
