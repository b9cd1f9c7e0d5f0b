// Which sources are there, and which tables does each keep?
MATCH (source:Valgraph:Source)-[keeps:KEEPS]->(table:Valgraph:Table)
WITH source, collect([keeps.role, table.uid]) AS tables
RETURN source {.*, loaded: toString(source.loaded)} AS source, tables
ORDER BY source.name
