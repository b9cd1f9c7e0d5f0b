// What is the placing of each of these verbs? It says what each use counts for in the entry.
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN collect([verb.lemma, packed.placing]) AS placings
