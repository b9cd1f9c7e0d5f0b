// Which simple frames does a verb have, and in which compound frames?
// $verb = proponować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)-[:HAS_FRAME]->(frame)
      -[:PART_OF]->(compound)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH schema, frame, compound ORDER BY schema.position, frame.position
RETURN schema.key AS schema, frame.categories AS categories, frame.count AS count,
       compound.position + 1 AS compound
