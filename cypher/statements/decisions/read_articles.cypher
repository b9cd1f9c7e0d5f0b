// What did the latest revision of each verb leave? $lemmas may be null for all of a language.
MATCH (decision:Valgraph:Decision)
WHERE decision.lang = $lang AND ($lemmas IS NULL OR decision.lemma IN $lemmas)
  AND decision.article IS NOT NULL
WITH decision ORDER BY decision.number
WITH decision.lemma AS lemma, last(collect(decision)) AS latest
RETURN lemma, latest.article AS article
