// Which of these verbs have a node, and what is the hash of each one's entry, if it has one?
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})
RETURN collect([uid, elementId(verb), verb.digest]) AS verbs
