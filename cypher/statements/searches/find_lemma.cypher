// Does a verb with exactly this lemma have an entry, in $lang or, if that is null, in any language?
MATCH (verb:Valgraph:Verb {lemma: $lemma})
WHERE verb.digest IS NOT NULL AND ($lang IS NULL OR verb.lang = $lang)
RETURN verb.lang AS lang
