// Withdraw a source, or all of them if $name is null. Its tables are then nobody's, and are deleted.
// The bare node stays while entries link to it: if the source comes back first, they will not change.
MATCH (source:Valgraph:Source)
WHERE $name IS NULL OR source.uid = 'source:' + $name
REMOVE source:Source
SET source = {uid: source.uid}
WITH source
MATCH (source)-[link]-(other)
WHERE NOT (type(link) = 'SEEN_IN' AND other:Valgraph:Schema)
DELETE link
