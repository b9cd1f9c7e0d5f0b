// Which sentences show the schemata of a verb?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)
      -[:HAS_EXAMPLE]->(example:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
WITH schema, example ORDER BY schema.position, example.position
RETURN schema.key AS schema, example.text AS text, example.source AS source
