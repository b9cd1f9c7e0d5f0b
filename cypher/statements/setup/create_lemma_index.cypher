// Index verbs by lemma, for users' queries.
CREATE INDEX valgraph_verb_lemma IF NOT EXISTS FOR (verb:Verb) ON (verb.lemma)
