// Replace a language's category graph.
OPTIONAL MATCH (:Valgraph:Category)-[old:SIMILAR_TO {lang: $lang, by: 'valgraph'}]->(:Valgraph:Category)
DELETE old
WITH count(*) AS deleted
UNWIND $links AS link
MATCH (first:Valgraph {uid: 'category:' + link.first})
MATCH (second:Valgraph {uid: 'category:' + link.second})
CREATE (first)-[:SIMILAR_TO {lang: $lang, distance: link.distance, by: 'valgraph'}]->(second)
