// How large is the lexicon, and how much of the corpus does it account for?
MATCH (verb:Valgraph:Verb)
WHERE verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lang AS lang, count(*) AS verbs, sum(verb.schemata) AS schemata,
       sum(verb.meanings) AS meanings, sum(verb.count) AS uses,
       sum(verb.listed) AS uses_with_schema, sum(verb.known) AS heads_known,
       sum(verb.guessed) AS heads_guessed
ORDER BY lang
