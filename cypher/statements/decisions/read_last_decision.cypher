// What is the number of the latest decision?
MATCH (decision:Valgraph:Decision)
RETURN coalesce(max(decision.number), 0) AS number
