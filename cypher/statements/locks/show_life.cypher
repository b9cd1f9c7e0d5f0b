// Record the time, so that waiting jobs can see that the job with the lock is alive.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
WHERE lexicon.writer = $job
SET lexicon.alive = timestamp()
