// Is $job still the job that may write? A restart of the server frees the lock without telling it.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
WHERE lexicon.writer = $job
RETURN true
