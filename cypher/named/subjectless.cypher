// Which verbs are used without any subject?
MATCH (schema:Valgraph:Schema)
WHERE schema.key IS NOT NULL AND NOT schema.key CONTAINS 'np:nom' AND NOT schema.key CONTAINS 'np:subj'
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, schema.key AS schema, schema.count AS count
ORDER BY count DESC, verb, schema
LIMIT 200
