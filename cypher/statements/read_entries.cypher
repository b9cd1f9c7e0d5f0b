// What do the entries of these verbs say? A uid looks like 'verb:pl:kupić'.
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})
WHERE verb.digest IS NOT NULL
RETURN verb.lang AS lang, verb.lemma AS lemma, verb.count AS count, verb.digest AS digest,
  verb.verb_class AS verb_class, verb.comments AS comments,
  [(verb)-[link:SIMILAR_TO {by: 'valgraph'}]->(other) | [other.lemma, link.similarity]] AS similar,
  [(verb)-[:HAS_PACKED]->(packed:Valgraph:Packed) | packed.bytes] AS packed,
  [(verb)-[:HAS_MEANING]->(meaning:Valgraph:Meaning) | properties(meaning)] AS meanings,
  [(verb)-[:HAS_DROPPED]->(dropped:Valgraph:DroppedSchema) | properties(dropped)] AS dropped,
  [(verb)-[:HAS_SCHEMA]->(schema:Valgraph:Schema) | {
    properties: properties(schema),
    alternations: [(schema)-[edge:ALTERNATES_WITH]->(other:Valgraph) | edge {.*, second: other.key}],
    frames: [(schema)-[:HAS_FRAME]->(frame:Valgraph:Frame) | frame {
      .position, .count, .categories, .head_slots, .heads, .head_counts,
      compound: head([(frame)-[:PART_OF]->(compound:Valgraph:CompoundFrame) | compound.position]),
      link: head([(frame)-[link:SIMILAR_TO]->(near:Valgraph:Frame) | [near.position, link.distance]])
    }],
    compounds: [(schema)-[:HAS_COMPOUND]->(compound:Valgraph:CompoundFrame) | compound {
      .position, .count,
      meaning: head([(compound)-[:EXPRESSES]->(meaning:Valgraph:Meaning) | meaning.position]),
      selects: [(compound)-[selects:SELECTS]->(category:Valgraph:Category) |
        [selects.slot, category.name, selects.count]]
    }],
    examples: [(schema)-[:HAS_EXAMPLE]->(example:Valgraph:Example) | properties(example)]
  }] AS schemata
