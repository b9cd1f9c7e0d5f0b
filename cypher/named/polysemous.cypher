// Which verbs have the most meanings?
MATCH (verb:Valgraph:Verb)-[:HAS_MEANING]->(meaning:Valgraph)
WHERE verb.count >= 100 AND ($lang IS NULL OR verb.lang = $lang)
WITH verb, meaning ORDER BY meaning.position
RETURN verb.lemma AS verb, count(*) AS meanings, collect(meaning.label) AS labels
ORDER BY meanings DESC, verb
LIMIT 50
