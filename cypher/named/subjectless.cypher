// Which verbs are used without any subject?
MATCH (schema:Valgraph:Schema)
WHERE schema.key IS NOT NULL
  AND none(subject IN ['np:nom', 'np:subj', 'sentp:nom:'] WHERE schema.key CONTAINS subject)
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, schema.key AS schema, schema.count AS count
ORDER BY count DESC, verb, schema
LIMIT 200
