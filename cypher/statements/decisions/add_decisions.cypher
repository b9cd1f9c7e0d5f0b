// Store decisions, each replacing any that has its number. They have no links, so they outlive
// whatever builds replace.
UNWIND $decisions AS row
WITH row, 'decision:' + toString(row.number) AS uid
MERGE (decision:Valgraph {uid: uid})
SET decision:Decision, decision = row, decision.uid = uid
