// What do the meanings, idioms, schemata and nearest verbs of a verb look like as a graph?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})
WHERE $lang IS NULL OR verb.lang = $lang
MATCH path = (verb)-[:HAS_SCHEMA|HAS_MEANING|HAS_IDIOM|SIMILAR_TO]->(other:Valgraph)
WHERE $verb = verb.lemma OR other:Verb OR EXISTS {
  (other)-[:USES_SCHEMA*0..1]->(schema:Schema)
  WHERE any(slot IN schema.slots WHERE slot IN ['sie', 'refl'])
}
RETURN path
