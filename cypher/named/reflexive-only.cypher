// Which verbs are never listed without their reflexive marker?
MATCH (verb:Valgraph:Verb)
WHERE verb.count >= 20 AND ($lang IS NULL OR verb.lang = $lang) AND NOT EXISTS {
  (verb)-[:HAS_SCHEMA]->(schema:Valgraph) WHERE none(slot IN schema.slots WHERE slot IN ['sie', 'refl'])
} AND verb.schemata > 0
RETURN verb.lemma AS verb, verb.count AS count
ORDER BY count DESC, verb
