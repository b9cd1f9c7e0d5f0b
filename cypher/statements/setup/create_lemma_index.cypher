// Users' queries find a verb by its lemma.
CREATE INDEX valgraph_verb_lemma IF NOT EXISTS FOR (verb:Verb) ON (verb.lemma)
