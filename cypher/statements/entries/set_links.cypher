// Change the properties of entries' relationships.
UNWIND $rows AS row
MATCH (:Valgraph)-[link]->(:Valgraph) WHERE elementId(link) = row[0]
SET link += row[1]
