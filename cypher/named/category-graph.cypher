// Which edges does the category graph have?
MATCH (first:Valgraph:Category)-[edge:SIMILAR_TO {by: 'valgraph'}]->(second:Valgraph:Category)
WHERE $lang IS NULL OR edge.lang = $lang
RETURN edge.lang AS lang, first.name AS `from`, second.name AS to, edge.distance AS distance
ORDER BY lang, `from`, to
