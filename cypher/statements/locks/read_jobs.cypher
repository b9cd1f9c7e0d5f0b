// Which jobs have changed the lexicon?
MATCH (job:Valgraph:Job)
RETURN job.what AS what, toString(job.started) AS started, toString(job.finished) AS finished,
  job.lang AS lang
ORDER BY job.started
