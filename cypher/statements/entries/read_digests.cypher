// Which verbs of a language have a node, and what is the hash of each one's entry, if it has one?
MATCH (verb:Valgraph:Verb {lang: $lang})
RETURN collect([verb.lemma, verb.digest]) AS digests
