// Which verbs contain $text, ignoring accents? Exact matches come first, then lemmas that start
// with it. $typed is the text with its accents.
MATCH (verb:Valgraph:Verb)
WHERE verb.plain CONTAINS $text AND verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lang AS lang, verb.lemma AS lemma, verb.count AS count
ORDER BY lemma = $typed DESC, verb.plain = $text DESC, verb.plain STARTS WITH $text DESC,
  count DESC, lemma, lang
LIMIT $limit
