// Write verbs with all that hangs on them. Rows name other nodes by their place in a list,
// which is much faster than looking each one up. collect() keeps an order only after ORDER BY.
WITH COLLECT {
  UNWIND $categories AS name
  MATCH (category:Valgraph {uid: 'category:' + name})
  RETURN category ORDER BY name
} AS categories
UNWIND $entries AS entry
MATCH (verb:Valgraph {uid: entry.uid})
SET verb += entry.properties
FOREACH (bytes IN entry.packed | CREATE (verb)-[:HAS_PACKED]->(:Valgraph:Packed {bytes: bytes}))
FOREACH (properties IN entry.dropped |
  CREATE (verb)-[:HAS_DROPPED]->(dropped:Valgraph:DroppedSchema)
  SET dropped = properties
)
WITH verb, entry, categories
CALL (verb, entry) {
  UNWIND entry.meanings AS properties
  CREATE (verb)-[:HAS_MEANING]->(meaning:Valgraph:Meaning)
  SET meaning = properties
  WITH meaning ORDER BY properties.position
  RETURN collect(meaning) AS meanings
}
CALL (verb, entry, categories, meanings) {
  UNWIND entry.schemata AS row
  CREATE (verb)-[:HAS_SCHEMA]->(schema:Valgraph:Schema)
  SET schema = row.properties
  WITH schema, row
  CALL (schema, row, categories, meanings) {
    UNWIND row.compounds AS each
    CREATE (schema)-[:HAS_COMPOUND]->(compound:Valgraph:CompoundFrame {position: each.position, count: each.count})
    FOREACH (selects IN each.selects |
      FOREACH (category IN [categories[selects[1]]] |
        CREATE (compound)-[:SELECTS {slot: selects[0], count: selects[2]}]->(category)
      )
    )
    FOREACH (meaning IN [place IN each.meaning | meanings[place]] |
      CREATE (compound)-[:EXPRESSES]->(meaning)
    )
    WITH compound ORDER BY each.position
    RETURN collect(compound) AS compounds
  }
  CALL (schema, row, categories, compounds) {
    UNWIND row.frames AS each
    WITH each, compounds[each.compound] AS compound
    CREATE (schema)-[:HAS_FRAME]->(frame:Valgraph:Frame {
      position: each.position, count: each.count,
      categories: [code IN each.codes | categories[code].name],
      head_slots: each.heads[0], heads: each.heads[1], head_counts: each.heads[2]
    })-[:PART_OF]->(compound)
    FOREACH (place IN range(0, size(each.codes) - 1) |
      FOREACH (category IN [categories[each.codes[place]]] |
        CREATE (frame)-[:SELECTS {slot: row.properties.typed_slots[place]}]->(category)
      )
    )
    WITH frame ORDER BY each.position
    RETURN collect(frame) AS frames
  }
  FOREACH (link IN row.tree |
    FOREACH (frame IN [frames[link[0]]] |
      FOREACH (near IN [frames[link[1]]] |
        CREATE (frame)-[:SIMILAR_TO {distance: link[2]}]->(near)
      )
    )
  )
  FOREACH (each IN row.examples |
    CREATE (schema)-[:HAS_EXAMPLE]->(example:Valgraph:Example)
    SET example = each.properties
    FOREACH (compound IN [place IN each.compound | compounds[place]] |
      CREATE (example)-[:ILLUSTRATES]->(compound)
    )
  )
  WITH schema ORDER BY row.properties.position
  RETURN collect(schema) AS schemata
}
FOREACH (each IN entry.alternations |
  FOREACH (first IN [schemata[each.ends[0]]] |
    FOREACH (second IN [schemata[each.ends[1]]] |
      CREATE (first)-[alternation:ALTERNATES_WITH]->(second)
      SET alternation = each.properties
    )
  )
)
