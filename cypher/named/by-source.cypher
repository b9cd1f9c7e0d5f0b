// How often does each source show each schema of a verb?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
UNWIND range(0, size(schema.sources) - 1) AS at
WITH schema, at ORDER BY schema.position, at
RETURN schema.key AS schema, schema.sources[at] AS source, schema.source_counts[at] AS count
