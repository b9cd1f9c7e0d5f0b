// Give these verbs their properties, and their next revision. Their languages get a new one too.
UNWIND $verbs AS row
MATCH (verb:Valgraph {uid: row[0]})
SET verb += row[1], verb.revision = coalesce(verb.revision, 0) + 1
WITH DISTINCT verb.lang AS lang
MATCH (language:Valgraph {uid: 'language:' + lang})
SET language.revision = randomUUID()
