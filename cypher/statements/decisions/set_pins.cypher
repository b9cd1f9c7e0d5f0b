// Give pins of format 1 the ids of their uses, in place of their sentences.
UNWIND $pins AS pin
MATCH (decision:Valgraph {uid: 'decision:' + toString(pin.number)})
SET decision.value = pin.value, decision.example = null, decision.frames = []
