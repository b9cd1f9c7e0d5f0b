// Which idioms does a verb have, and with which schemata?
// $verb = mieć
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_IDIOM]->(idiom:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
MATCH (idiom)-[:USES_SCHEMA]->(schema:Valgraph)
WHERE $verb IN schema.headwords
WITH idiom, schema ORDER BY schema.position
RETURN idiom.citation AS idiom, idiom.count AS count, idiom.score AS score,
       idiom.partner AS partner, collect(schema.key) AS schemata
ORDER BY count DESC, idiom
