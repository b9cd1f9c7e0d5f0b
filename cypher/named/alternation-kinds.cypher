// Which kinds of alternation are there, and which verbs have them?
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->()-[move:ALTERNATES_WITH]->()
WHERE $lang IS NULL OR verb.lang = $lang
WITH DISTINCT move.kind AS kind, verb ORDER BY verb.count DESC
RETURN kind, count(*) AS verbs, collect(verb.lemma)[..8] AS commonest
ORDER BY verbs DESC, kind
