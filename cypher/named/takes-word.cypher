// Which verbs have a word twice or more in a slot of a schema?
// $word = wino
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(:Valgraph)-[filled:FILLED_BY]->(word:Valgraph:Word {lemma: $word})
WHERE $lang IS NULL OR word.lang = $lang
RETURN verb.lemma AS verb, filled.slot AS slot, sum(filled.count) AS count
ORDER BY count DESC, verb, slot
LIMIT 200
