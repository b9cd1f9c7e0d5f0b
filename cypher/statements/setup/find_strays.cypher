// Which sources and chunks lack the links that they must have, and how many are there?
CALL () {
  MATCH (source:Valgraph&Source)
  WHERE NOT (source)-[:KEEPS {role: 'observations'}]->(:Valgraph&Table)
  RETURN 'sources without their observations' AS fault
  UNION ALL
  MATCH (chunk:Valgraph&Chunk)
  WHERE NOT (chunk)<-[:HAS_CHUNK]-(:Valgraph&Table)
  RETURN 'chunks of no table' AS fault
}
RETURN fault, count(*) AS nodes
ORDER BY fault
