// How often does each source show each schema of a verb?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)
      -[seen:SEEN_IN]->(source:Valgraph:Source)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
WITH schema, seen, source ORDER BY schema.position, seen.count DESC, source.name
RETURN schema.key AS schema, source.name AS source, seen.count AS count
