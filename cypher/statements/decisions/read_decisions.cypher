// What has been decided, in a language or in all, and about a lemma or about any?
// The articles of revisions are large, so they come only with $whole.
MATCH (decision:Valgraph:Decision)
WHERE ($lang IS NULL OR decision.lang = $lang) AND ($lemma IS NULL OR decision.lemma = $lemma)
RETURN decision {.*, article: CASE WHEN $whole THEN decision.article END} AS decision
ORDER BY decision.number
