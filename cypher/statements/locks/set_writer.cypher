// Note which job has the lock.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
SET lexicon.writer = $job
