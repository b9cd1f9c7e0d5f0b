// Has a verb with just this lemma an entry, in one language or, if $lang is null, in any?
MATCH (verb:Valgraph:Verb {lemma: $lemma})
WHERE verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lang AS lang
