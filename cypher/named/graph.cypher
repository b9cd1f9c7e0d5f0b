// What do the meanings, idioms, schemata and nearest verbs of a verb look like as a graph?
// $verb = proponować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN verb.headwords
MATCH path = (verb)-[:HAS_SCHEMA|HAS_MEANING|HAS_IDIOM|SIMILAR_TO]->(other:Valgraph)
WHERE other:Verb OR EXISTS {
  (other)-[:USES_SCHEMA*0..1]->(schema:Schema) WHERE $verb IN schema.headwords
}
RETURN path
