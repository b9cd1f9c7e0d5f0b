// Add some chunks to a table, which then has $size of them. Each is a whole Parquet file.
MERGE (table:Valgraph {uid: $table})
SET table:Table, table.size = $size, table.rows = $rows
FOREACH (chunk IN $chunks |
  CREATE (table)-[:HAS_CHUNK {first: chunk.first, last: chunk.last}]->
         (:Valgraph:Chunk {position: chunk.position, crc: chunk.crc, bytes: chunk.bytes})
)
