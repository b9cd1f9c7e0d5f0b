// Make a source of a table that is already written. It counts from this transaction on.
MATCH (table:Valgraph {uid: $source.table})
CREATE (source:Valgraph:Source)-[:KEEPS {role: 'observations'}]->(table)
SET source = $source, source.uid = 'source:' + $source.name,
    source.loaded = datetime($source.loaded), source.table = null
