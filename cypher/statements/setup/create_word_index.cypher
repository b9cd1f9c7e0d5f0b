// Index fillers by lemma, for users' queries.
CREATE INDEX valgraph_word_lemma IF NOT EXISTS FOR (word:Word) ON (word.lemma)
