// Which chunks of these $tables can hold these $verbs, and lie in this $span of positions?
// A null asks for any. A table's first chunk, if it is empty, tells its columns and always comes.
// A table with a sha256 is of format 1, and can only be read whole.
UNWIND $tables AS key
MATCH (table:Valgraph {uid: key})-[has:HAS_CHUNK]->(chunk:Valgraph:Chunk)
WITH table, count(DISTINCT chunk.position) AS found, collect(CASE
  WHEN table.sha256 IS NOT NULL THEN chunk
  WHEN $verbs IS NOT NULL AND has.first IS NULL AND chunk.position = 0 THEN chunk
  WHEN $span IS NOT NULL AND NOT $span[0] <= chunk.position < $span[1] THEN null
  WHEN $verbs IS NULL OR has.first IS NULL THEN chunk
  WHEN any(verb IN $verbs WHERE has.first <= verb <= has.last) THEN chunk
END) AS chosen
UNWIND chosen AS chunk
RETURN table.uid AS key, table.sha256 AS sha256, table.size AS size, found,
       chunk.position AS position, chunk.crc AS crc, chunk.bytes AS bytes
