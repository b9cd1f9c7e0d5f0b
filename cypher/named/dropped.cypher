// Which common schemata of a verb did the filter drop, and why?
// $verb = czytać
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_DROPPED]->(dropped:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN dropped.headwords
RETURN dropped.key AS schema, dropped.count AS count, dropped.reason AS reason,
       dropped.target AS counted_for
ORDER BY count DESC, schema
LIMIT 200
