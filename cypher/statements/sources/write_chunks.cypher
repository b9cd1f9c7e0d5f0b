// Add some chunks to a table: a Parquet file, cut into byte arrays.
MERGE (table:Valgraph {uid: $table})
SET table:Table, table.sha256 = $sha256
FOREACH (chunk IN $chunks |
  CREATE (table)-[:HAS_CHUNK]->(:Valgraph:Chunk {position: chunk.position, bytes: chunk.bytes})
)
