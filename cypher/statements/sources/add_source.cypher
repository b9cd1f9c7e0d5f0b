// Create or update a source, and link it to its $tables, which are already written.
// The source counts from this transaction on.
MERGE (source:Valgraph {uid: 'source:' + $source.name})
SET source:Source, source += $source, source.loaded = datetime($source.loaded)
WITH source
OPTIONAL MATCH (source)-[old:KEEPS]->(:Valgraph:Table)
DELETE old
WITH DISTINCT source
UNWIND $tables AS named
MATCH (table:Valgraph {uid: named[1]})
CREATE (source)-[:KEEPS {role: named[0]}]->(table)
