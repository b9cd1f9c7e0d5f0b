// Which common schemata of a verb did the filter drop, and why?
// $verb = czytać
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_DROPPED]->(dropped:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN split(dropped.key, ' ') WHERE slot IN ['sie', 'refl']))
RETURN dropped.key AS schema, dropped.count AS count, dropped.reason AS reason,
       dropped.target AS counted_for
ORDER BY count DESC, schema
LIMIT 200
