// Which verbs have an entry, in one language or, if $lang is null, in all?
MATCH (verb:Valgraph:Verb)
WHERE verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN collect([verb.lang, verb.lemma, verb.count]) AS verbs
