// What are the packed entries of these verbs? A uid looks like 'verb:pl:kupić'.
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})
WHERE verb.digest IS NOT NULL
OPTIONAL MATCH (verb)-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN collect([uid, packed.entry]) AS entries
