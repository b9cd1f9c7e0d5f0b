// Which edges does a language's category graph have?
MATCH (first:Valgraph:Category)-[edge:SIMILAR_TO {lang: $lang, by: 'valgraph'}]->(second:Valgraph:Category)
RETURN first.name AS first, second.name AS second, edge.distance AS distance
ORDER BY first, second
