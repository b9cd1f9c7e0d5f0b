// Show the jobs that wait that the one with the lock is alive.
MATCH (lexicon:Valgraph {uid: 'lexicon'})
WHERE lexicon.writer = $job
SET lexicon.alive = timestamp()
