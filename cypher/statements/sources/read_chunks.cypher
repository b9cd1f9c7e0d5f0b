// Which chunks of these $tables can hold these $verbs, or lie in this $span of positions?
// A table with a sha256 is of format 1, and can only be read whole.
UNWIND $tables AS key
MATCH (table:Valgraph {uid: key})-[has:HAS_CHUNK]->(chunk:Valgraph:Chunk)
WITH table, count(DISTINCT chunk.position) AS found, collect(CASE
  WHEN table.sha256 IS NOT NULL THEN chunk
  WHEN $span IS NOT NULL THEN CASE WHEN $span[0] <= chunk.position < $span[1] THEN chunk END
  WHEN has.first IS NULL OR any(verb IN $verbs WHERE has.first <= verb <= has.last) THEN chunk
END) AS chosen
UNWIND chosen AS chunk
RETURN table.uid AS key, table.sha256 AS sha256, table.size AS size, found,
       chunk.position AS position, chunk.crc AS crc, chunk.bytes AS bytes
