// Delete what is left of withdrawn sources, once no entry links to them.
MATCH (source:Valgraph)
WHERE source.uid STARTS WITH 'source:' AND NOT source:Source AND NOT (source)--()
DELETE source
