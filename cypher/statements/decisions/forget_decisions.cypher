// Delete every decision, before a restore or a migration stores them anew.
MATCH (decision:Valgraph:Decision)
DETACH DELETE decision
