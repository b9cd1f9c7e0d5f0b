// Delete the parts of entries that something other than valgraph has cut off from their verbs.
CALL () {
  MATCH (part:Valgraph&(Schema|DroppedSchema|Meaning|Packed))
  WHERE NOT (part)<-[:HAS_SCHEMA|HAS_DROPPED|HAS_MEANING|HAS_PACKED]-(:Valgraph&Verb)
  DETACH DELETE part
}
CALL () {
  MATCH (part:Valgraph&(Frame|CompoundFrame|Example))
  WHERE NOT (part)<-[:HAS_FRAME|HAS_COMPOUND|HAS_EXAMPLE]-(:Valgraph&Schema)
  DETACH DELETE part
}
