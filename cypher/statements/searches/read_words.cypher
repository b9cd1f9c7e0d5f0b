// Which words fill any slot?
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
UNWIND schema.fillers AS word
RETURN collect(DISTINCT word) AS words
