// What is the article of each verb's latest revision? A null $lemmas means all of the language's.
MATCH (decision:Valgraph:Decision)
WHERE decision.lang = $lang AND ($lemmas IS NULL OR decision.lemma IN $lemmas)
  AND decision.article IS NOT NULL
WITH decision ORDER BY decision.number
WITH decision.lemma AS lemma, last(collect(decision)) AS latest
RETURN lemma, latest.article AS article
