// Delete all that a build made for these verbs, but not the verbs themselves.
UNWIND $uids AS uid
MATCH (verb:Valgraph {uid: uid})
SET verb.count = 0, verb.digest = null, verb.verb_class = null, verb.comments = null,
    verb.listed = null, verb.known = null, verb.guessed = null
WITH verb, COLLECT {
  MATCH (verb)-[:HAS_SCHEMA]->(:Valgraph&Schema)-[:HAS_FRAME|HAS_COMPOUND|HAS_EXAMPLE]->
        (part:Valgraph&(Frame|CompoundFrame|Example))
  RETURN part
  UNION ALL
  MATCH (verb)-[:HAS_SCHEMA|HAS_DROPPED|HAS_MEANING|HAS_PACKED]->
        (part:Valgraph&(Schema|DroppedSchema|Meaning|Packed))
  RETURN part
} AS parts
FOREACH (link IN [(verb)-[link:SIMILAR_TO {by: 'valgraph'}]->() | link] | DELETE link)
FOREACH (part IN parts | DETACH DELETE part)
