// Store decisions. They have no links, so they outlive whatever builds replace.
UNWIND $decisions AS row
CREATE (decision:Valgraph:Decision)
SET decision = row, decision.uid = 'decision:' + toString(row.number)
