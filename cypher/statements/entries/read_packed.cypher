// What are the packed entries of these verbs, and their placings?
UNWIND $uids AS uid
MATCH (:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN collect([uid, packed.entry, packed.placing]) AS entries
