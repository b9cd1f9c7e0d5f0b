// How often has a verb's entry been written?
MATCH (verb:Valgraph {uid: $uid})
RETURN coalesce(verb.revision, 0) AS revision
