// Between which schemata of a verb do the same nouns move?
// $verb = interesować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
      -[move:ALTERNATES_WITH]->(other)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND $verb IN schema.headwords + other.headwords
RETURN schema.key AS first, other.key AS second, move.kind AS kind, move.fillers AS fillers
ORDER BY move.position
