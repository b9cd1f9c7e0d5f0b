// Which verbs are the most frequent?
MATCH (verb:Valgraph:Verb)
WHERE verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lang AS lang, verb.lemma AS verb, verb.count AS count
ORDER BY count DESC, verb
LIMIT 50
