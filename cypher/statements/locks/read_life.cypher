// When did the job with the lock last give a sign of life?
MATCH (lexicon:Valgraph {uid: 'lexicon'})
RETURN lexicon.alive AS alive
