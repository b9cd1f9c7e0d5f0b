// Add some chunks to tables. Each is a whole Parquet file, after which its table has that `size`.
UNWIND $additions AS added
WITH added, added.chunk AS chunk
MERGE (table:Valgraph {uid: added.key})
SET table:Table, table.size = added.size, table.rows = added.rows
CREATE (table)-[:HAS_CHUNK {first: chunk.first, last: chunk.last}]->
       (:Valgraph:Chunk {position: chunk.position, crc: chunk.crc, bytes: chunk.bytes})
