// What has been decided, in a language or in all, and about a lemma or about any?
MATCH (decision:Valgraph:Decision)
WHERE ($lang IS NULL OR decision.lang = $lang) AND ($lemma IS NULL OR decision.lemma = $lemma)
RETURN properties(decision) AS decision
ORDER BY decision.number
