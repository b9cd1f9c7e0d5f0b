// Which verbs have exactly this schema most often?
// $schema = np:acc np:dat np:nom
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema:Valgraph:Schema {key: $schema})
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, schema.count AS count
ORDER BY count DESC, verb
LIMIT 200
