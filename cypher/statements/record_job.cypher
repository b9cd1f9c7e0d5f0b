// Note a job, when it first changes something.
MERGE (job:Valgraph {uid: 'job:' + $id})
ON CREATE SET job:Job, job.what = $what, job.started = datetime($started)
