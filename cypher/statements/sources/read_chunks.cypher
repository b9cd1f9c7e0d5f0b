// What are the bytes of a table?
MATCH (table:Valgraph {uid: $table})-[:HAS_CHUNK]->(chunk:Valgraph:Chunk)
RETURN table.sha256 AS sha256, chunk.position AS position, chunk.bytes AS bytes
