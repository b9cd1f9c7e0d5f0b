// Users' queries find a filler by its lemma.
CREATE INDEX valgraph_word_lemma IF NOT EXISTS FOR (word:Word) ON (word.lemma)
