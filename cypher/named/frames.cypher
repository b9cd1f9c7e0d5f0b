// Which simple frames does a verb have, and in which compound frames?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)-[:HAS_FRAME]->(frame)
      -[:PART_OF]->(compound)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
WITH schema, frame, compound ORDER BY schema.position, frame.position
RETURN schema.key AS schema, frame.categories AS categories, frame.count AS count,
       compound.position + 1 AS compound
