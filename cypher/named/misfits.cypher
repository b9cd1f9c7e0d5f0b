// Which observed schemata count for no schema of the lexicon?
MATCH (verb:Valgraph:Verb)
WHERE verb.listed < verb.count AND ($lang IS NULL OR verb.lang = $lang)
MATCH (verb)-[:HAS_DROPPED]->(dropped:Valgraph)
WHERE dropped.target IS NULL AND dropped.count > 0
RETURN verb.lemma AS verb, dropped.key AS schema, dropped.count AS count, dropped.reason AS reason
ORDER BY count DESC, verb, schema
