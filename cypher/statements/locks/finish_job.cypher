// Note that a job has finished, if it changed anything.
MATCH (job:Valgraph {uid: 'job:' + $id})
SET job.finished = datetime()
