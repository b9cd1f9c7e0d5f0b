// Which observed schemata count for no schema of the lexicon?
MATCH (verb:Valgraph:Verb)-[:HAS_DROPPED]->(dropped:DroppedSchema)
WHERE dropped.target IS NULL AND dropped.count > 0 AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lemma AS verb, dropped.key AS schema, dropped.count AS count, dropped.reason AS reason
ORDER BY count DESC, verb, schema
