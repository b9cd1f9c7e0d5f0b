// Erase the sentences of pins that no source has any more, and put back those that return.
UNWIND $pins AS pin
MATCH (decision:Valgraph {uid: 'decision:' + toString(pin.number)})
SET decision.value = pin.value, decision.example = pin.example, decision.awaited = pin.awaited
