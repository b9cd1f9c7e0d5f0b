// Which idioms contain $text, ignoring accents? The commonest come first.
MATCH (idiom:Valgraph:Idiom)
WHERE idiom.plain CONTAINS $text
MATCH (verb:Valgraph)-[:HAS_IDIOM]->(idiom)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lang AS lang, verb.lemma AS verb, idiom.label AS label, idiom.count AS count
ORDER BY count DESC, label, lang
LIMIT $limit
