// Withdraw every source and decision before a restore.
MATCH (node:Valgraph&(Source|Decision))
DETACH DELETE node
