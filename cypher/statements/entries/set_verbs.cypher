// Give these verbs their properties, and their next revision.
UNWIND $verbs AS row
MATCH (verb:Valgraph {uid: row[0]})
SET verb += row[1], verb.revision = coalesce(verb.revision, 0) + 1
