// Link verbs to their nearest. `by` tells our links from any that users make between the same verbs.
UNWIND $links AS link
MATCH (verb:Valgraph {uid: link[0]})
MATCH (other:Valgraph {uid: link[1]})
CREATE (verb)-[:SIMILAR_TO {similarity: link[2], by: 'valgraph'}]->(other)
