// Which verbs make an idiom with a word?
// $word = uwaga
MATCH (idiom:Valgraph:Idiom)
WHERE $word IN idiom.fixed_words
MATCH (verb:Valgraph)-[:HAS_IDIOM]->(idiom)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, idiom.citation AS idiom, idiom.count AS count, idiom.score AS score
ORDER BY count DESC, idiom
