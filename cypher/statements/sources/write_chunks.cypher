// Add chunks, each a whole Parquet file, to tables. Each comes with the `size` in chunks and the
// number of `rows` that its table has once it is added.
UNWIND $additions AS added
WITH added, added.chunk AS chunk
MERGE (table:Valgraph {uid: added.key})
SET table:Table, table.size = added.size, table.rows = added.rows
CREATE (table)-[:HAS_CHUNK {first: chunk.first, last: chunk.last}]->
       (:Valgraph:Chunk {position: chunk.position, crc: chunk.crc, bytes: chunk.bytes})
