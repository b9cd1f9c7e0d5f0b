// Between which schemata of a verb do the same nouns move?
// $verb = interesować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)
      -[move:ALTERNATES_WITH]->(other)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots + other.slots WHERE slot IN ['sie', 'refl']))
RETURN schema.key AS first, other.key AS second, move.kind AS kind, move.fillers AS fillers
ORDER BY move.position
