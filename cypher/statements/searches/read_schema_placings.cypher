// What are the keys of each of these verbs' schemata, and its placing (what each use counts for)?
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN verb.lemma AS lemma, [(verb)-[:HAS_SCHEMA]->(schema:Valgraph) | schema.key] AS keys,
       packed.placing AS placing
