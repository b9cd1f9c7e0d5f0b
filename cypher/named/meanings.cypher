// Which meanings does a verb have, and in which schemata?
// $verb = prowadzić
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_MEANING]->(meaning:Valgraph)
      <-[:EXPRESSES]-(compound)<-[:HAS_COMPOUND]-(schema)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
WITH meaning, schema, compound ORDER BY meaning.position, schema.position
WITH meaning, sum(compound.count) AS count, collect(DISTINCT schema.key) AS schemata
ORDER BY meaning.position
RETURN meaning.label AS meaning, count, schemata
