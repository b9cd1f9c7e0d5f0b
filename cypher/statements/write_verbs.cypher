// Make or update the nodes of these verbs, with the schemata that the filter dropped.
UNWIND $verbs AS row
MERGE (verb:Valgraph {uid: row.uid})
SET verb:Verb, verb += row.properties
FOREACH (properties IN row.dropped |
  CREATE (verb)-[:HAS_DROPPED]->(dropped:Valgraph:DroppedSchema)
  SET dropped = properties
)
