// Which verbs are in the same class as a verb?
// $verb = przejechać
MATCH (verb:Valgraph:Verb {lemma: replace($verb, ' się', '')})
WHERE $lang IS NULL OR verb.lang = $lang
MATCH (member:Valgraph:Verb {lang: verb.lang, verb_class: verb.verb_class})
RETURN member.lemma AS verb, member.count AS count, member.verb_class AS class
ORDER BY count DESC, verb
