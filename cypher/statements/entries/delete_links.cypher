// Delete relationships that entries no longer have.
UNWIND $ids AS id
MATCH (:Valgraph)-[link]->(:Valgraph) WHERE elementId(link) = id
DELETE link
