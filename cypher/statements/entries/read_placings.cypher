// Which use counts for what in the entries of these verbs?
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN collect([verb.lemma, packed.placing]) AS placings
