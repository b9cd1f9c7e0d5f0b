// Which schemata does a verb take, and how often?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND ($verb = verb.lemma OR any(slot IN schema.slots WHERE slot IN ['sie', 'refl']))
RETURN schema.key AS schema, schema.count AS count,
       CASE WHEN verb.count > 0 THEN round(1.0 * schema.count / verb.count, 3) END AS share
ORDER BY count DESC, schema
