// How often does each source show each schema of a verb?
// $verb = proponować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
      -[seen:SEEN_IN]->(source:Valgraph:Source)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH schema, seen, source ORDER BY schema.position, seen.count DESC, source.name
RETURN schema.key AS schema, source.name AS source, seen.count AS count
