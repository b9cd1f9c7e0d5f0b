// Delete all that a build made for these verbs, but not the verbs themselves.
UNWIND $uids AS uid
MATCH (:Valgraph {uid: uid})-[:HAS_SCHEMA|HAS_DROPPED]->(schema:Valgraph)
CALL (schema) {
  MATCH (schema)-[:HAS_FRAME|HAS_COMPOUND|HAS_EXAMPLE]->(part:Valgraph)
  DETACH DELETE part
}
DETACH DELETE schema
