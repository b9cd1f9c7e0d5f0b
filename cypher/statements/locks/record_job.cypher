// Note a job, when it first changes something. One that goes on to a second language has none.
MERGE (job:Valgraph {uid: 'job:' + $id})
ON CREATE SET job:Job, job.what = $what, job.started = datetime($started), job.lang = $lang
ON MATCH SET job.lang = CASE job.lang WHEN $lang THEN $lang END
