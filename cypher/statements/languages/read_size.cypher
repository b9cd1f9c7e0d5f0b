// How many entries, schemata, frames and compound frames does a language have?
MATCH (verb:Valgraph:Verb)
WHERE verb.lang = $lang AND verb.digest IS NOT NULL
OPTIONAL MATCH (verb)-[:HAS_SCHEMA]->(schema:Valgraph)
RETURN count(DISTINCT verb) AS verbs, count(schema) AS schemata,
       sum(COUNT { (schema)-[:HAS_FRAME]->() }) AS frames,
       sum(COUNT { (schema)-[:HAS_COMPOUND]->() }) AS compound_frames
