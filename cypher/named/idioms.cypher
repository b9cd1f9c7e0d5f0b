// Which idioms does a verb have, and with which schemata?
// $verb = mieć
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_IDIOM]->(idiom:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN split(idiom.key, ' ') WHERE slot IN ['sie', 'refl']))
MATCH (idiom)-[:USES_SCHEMA]->(schema:Valgraph)
WITH idiom, schema ORDER BY schema.position
RETURN idiom.citation AS idiom, idiom.count AS count, idiom.score AS score,
       idiom.partner AS partner, collect(schema.key) AS schemata
ORDER BY count DESC, idiom
