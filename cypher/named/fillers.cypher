// Which words fill a slot of a verb, the most typical first?
// $verb = pić
// $slot = np:acc
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
WHERE $slot IN schema.slots AND ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH schema ORDER BY schema.count  // Neo4j reads short lists slowly after long ones
WITH schema.key AS schema, schema.filler_slots AS slots, schema.fillers AS words,
     schema.filler_counts AS counts, schema.filler_scores AS scores
UNWIND [at IN range(0, size(words) - 1) WHERE slots[at] = $slot][..50] AS at
RETURN words[at] AS word, schema, counts[at] AS count, scores[at] AS log_dice
ORDER BY count > 1 DESC, log_dice DESC, word, schema
