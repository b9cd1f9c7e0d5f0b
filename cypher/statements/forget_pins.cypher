// Erase the sentences of these decisions, whose source is being withdrawn.
UNWIND $numbers AS number
MATCH (decision:Valgraph {uid: 'decision:' + toString(number)})
SET decision.value = null, decision.example = null
