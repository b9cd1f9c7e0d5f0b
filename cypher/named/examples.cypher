// Which sentences show the schemata of a verb?
// $verb = proponować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
      -[:HAS_EXAMPLE]->(example:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH schema, example ORDER BY schema.position, example.position
RETURN schema.key AS schema, example.text AS text, example.source AS source
