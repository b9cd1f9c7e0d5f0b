// Which sources are there, and which table holds the observations of each?
MATCH (source:Valgraph:Source)-[:KEEPS]->(table:Valgraph:Table)
RETURN source {.*, loaded: toString(source.loaded), table: table.uid} AS source
ORDER BY source.name
