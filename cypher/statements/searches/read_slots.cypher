// Which slots do schemata have, the commonest first, and which adverbials is each a form of?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
WITH schema.key AS key, count(*) AS schemata, collect(CASE
  WHEN schema.key CONTAINS 'xp:' OR schema.key CONTAINS 'advp' THEN schema.evidence END) AS evidence
CALL (key, schemata, evidence) {
  UNWIND [written IN split(key, ' ') | split(written, '=')[0]] AS slot
  WITH slot, schemata WHERE slot <> '_'
  RETURN slot, null AS adverbial, schemata AS count
  UNION ALL
  UNWIND evidence AS labels
  UNWIND [label IN labels WHERE label STARTS WITH 'xp:' OR label STARTS WITH 'advp as '] AS label
  WITH split(label, ' as ') AS parts
  WHERE parts[1] CONTAINS ':' OR parts[1] STARTS WITH 'advp'  // any other is a case
  RETURN parts[1] AS slot, parts[0] AS adverbial, 1 AS count
}
WITH slot, collect(DISTINCT adverbial) AS adverbials, sum(count) AS count
RETURN slot, adverbials
ORDER BY count DESC, slot
