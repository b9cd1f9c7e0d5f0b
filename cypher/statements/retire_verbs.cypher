// Delete verbs that have lost all their evidence. One that users have linked to stays, empty.
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})
SET verb.count = 0, verb.digest = null
WITH verb
WHERE NOT (verb)--()
DELETE verb
