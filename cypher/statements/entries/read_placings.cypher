// Which use counts for what in the entries of these verbs?
UNWIND $uids AS uid
MATCH (:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN uid, packed.placing AS placing
