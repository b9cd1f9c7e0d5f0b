// Withdraw a source, or all if $name is null. delete_loose_tables later deletes its tables.
// Its bare node stays while entries link to it, so that they need not change if the source is
// loaded again before the next build.
MATCH (source:Valgraph:Source)
WHERE $name IS NULL OR source.uid = 'source:' + $name
REMOVE source:Source
SET source = {uid: source.uid}
WITH source
MATCH (source)-[link]-(other)
WHERE NOT (type(link) = 'SEEN_IN' AND other:Valgraph:Schema)
DELETE link
