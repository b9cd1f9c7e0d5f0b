// Delete the tables that no source or language keeps: replaced ones, and those of a job that died.
MATCH (table:Valgraph:Table)
WHERE NOT (table)<-[:KEEPS]-(:Valgraph)
OPTIONAL MATCH (table)-[:HAS_CHUNK]->(chunk:Valgraph:Chunk)
DETACH DELETE chunk, table
