// Record a job when it first changes something. If it changes a second language, its lang is null.
MERGE (job:Valgraph {uid: 'job:' + $id})
ON CREATE SET job:Job, job.what = $what, job.started = datetime($started), job.lang = $lang
ON MATCH SET job.lang = CASE job.lang WHEN $lang THEN $lang END
