// What do the meanings, schemata and nearest verbs of a verb look like as a graph?
// $verb = proponować
MATCH (verb:Valgraph:Verb {lemma: $verb})
WHERE $lang IS NULL OR verb.lang = $lang
MATCH path = (verb)-[:HAS_SCHEMA|HAS_MEANING|SIMILAR_TO]->(:Valgraph)
RETURN path
