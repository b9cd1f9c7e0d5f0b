// How many verbs have each number of uses?
MATCH (verb:Valgraph:Verb)
WHERE verb.count > 0 AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.count AS uses, count(*) AS verbs
ORDER BY uses DESC
