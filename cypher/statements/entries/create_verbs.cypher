// Make the nodes of these verbs, unless they exist. A verb without a digest has no entry yet.
UNWIND $verbs AS row
MERGE (verb:Valgraph {uid: row[0]})
ON CREATE SET verb:Verb, verb.lang = row[1], verb.lemma = row[2], verb.count = 0
