// Which schemata do these verbs have, and which use counts for what?
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})-[:HAS_PACKED]->(packed:Valgraph:Packed)
RETURN verb.lemma AS lemma, [(verb)-[:HAS_SCHEMA]->(schema:Valgraph) | schema.key] AS keys,
       packed.placing AS placing
