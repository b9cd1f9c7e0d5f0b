// Let a language keep another table in a role, or none if $table is null.
MATCH (language:Valgraph {uid: 'language:' + $lang})
OPTIONAL MATCH (language)-[old:KEEPS {role: $role}]->(:Valgraph:Table)
DELETE old
WITH DISTINCT language
MATCH (table:Valgraph {uid: $table})
CREATE (language)-[:KEEPS {role: $role}]->(table)
