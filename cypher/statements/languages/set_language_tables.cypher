// Replace the tables that a language keeps: those of its fit if $fitted, or else the user's own.
MATCH (language:Valgraph {uid: 'language:' + $lang})
OPTIONAL MATCH (language)-[old:KEEPS {fitted: $fitted}]->(:Valgraph:Table)
DELETE old
WITH DISTINCT language
UNWIND $tables AS named
MATCH (table:Valgraph {uid: named[1]})
CREATE (language)-[:KEEPS {role: named[0], fitted: $fitted}]->(table)
