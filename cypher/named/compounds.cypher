// Which categories does each slot have in the compound frames of a verb?
// $verb = kupić
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)-[:HAS_COMPOUND]->(compound)
      -[selects:SELECTS]->(category)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH * ORDER BY schema.position, compound.position, selects.slot, selects.count DESC
RETURN schema.key AS schema, compound.position + 1 AS compound, compound.count AS count,
       selects.slot AS slot, collect(category.name) AS categories
