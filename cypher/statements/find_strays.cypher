// Which of our nodes lack the links that they must have, and how many are there?
CALL () {
  MATCH (node:Valgraph&(Schema|DroppedSchema|Meaning|Packed))
  WHERE COUNT { (node)<-[:HAS_SCHEMA|HAS_DROPPED|HAS_MEANING|HAS_PACKED]-(verb:Valgraph) WHERE verb.digest IS NOT NULL } <> 1
  RETURN 'schemata or meanings that are not of exactly one verb' AS fault
  UNION ALL
  MATCH (node:Valgraph&(Frame|CompoundFrame|Example))
  WHERE COUNT { (node)<-[:HAS_FRAME|HAS_COMPOUND|HAS_EXAMPLE]-(:Valgraph&Schema) } <> 1
  RETURN 'frames or examples that are not of exactly one schema' AS fault
  UNION ALL
  MATCH (frame:Valgraph&Frame)
  WHERE COUNT { (frame)-[:PART_OF]->(:Valgraph&CompoundFrame) } <> 1
  RETURN 'frames that are not in exactly one compound frame' AS fault
  UNION ALL
  MATCH (frame:Valgraph&Frame)
  WITH frame, [(frame)-[:SELECTS]->(category:Valgraph&Category) | category.name] AS selected
  WHERE size(selected) <> size(frame.categories) OR any(name IN frame.categories WHERE NOT name IN selected)
  RETURN 'frames that do not select their categories' AS fault
  UNION ALL
  MATCH (compound:Valgraph&CompoundFrame)
  WHERE COUNT { (compound)-[:EXPRESSES]->(:Valgraph&Meaning) } <> 1
  RETURN 'compound frames that do not express exactly one meaning' AS fault
  UNION ALL
  MATCH (source:Valgraph&Source)
  WHERE NOT (source)-[:KEEPS]->(:Valgraph&Table)
  RETURN 'sources without their observations' AS fault
  UNION ALL
  MATCH (chunk:Valgraph&Chunk)
  WHERE NOT (chunk)<-[:HAS_CHUNK]-(:Valgraph&Table)
  RETURN 'chunks of no table' AS fault
}
RETURN fault, count(*) AS nodes
ORDER BY fault
