// Withdraw every decision before a restore.
MATCH (decision:Valgraph:Decision)
DETACH DELETE decision
