// Change some properties of entries' nodes. A null removes one.
UNWIND $rows AS row
MATCH (node:Valgraph) WHERE elementId(node) = row[0]
SET node += row[1]
