// Which idioms have the best scores, and why?
MATCH (verb:Valgraph:Verb)-[:HAS_IDIOM]->(idiom:Valgraph)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, idiom.citation AS idiom, idiom.count AS count, idiom.score AS score,
       idiom.reason AS reason
ORDER BY score DESC, count DESC, idiom
LIMIT 200
