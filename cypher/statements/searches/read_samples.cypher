// Which verb, schema, slot, category and word make the best example for a pattern or a query?
// Among the 100 commonest verbs, prefer a slot that has a word and a category and is no subject,
// then a verb with an alternation, then the commoner schema.
MATCH (verb:Valgraph:Verb {lang: $lang})
WHERE verb.digest IS NOT NULL
WITH verb ORDER BY verb.count DESC, verb.lemma LIMIT 100
WITH verb, EXISTS { (verb)-[:HAS_SCHEMA]->()-[:ALTERNATES_WITH]->() } AS alternates
MATCH (verb)-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE schema.idiom IS NULL
UNWIND CASE size(schema.typed_slots) WHEN 0 THEN [null] ELSE schema.typed_slots END AS slot
WITH verb, alternates, schema, slot,
  head([at IN range(0, size(schema.categories) - 1)
    WHERE schema.category_slots[at] = slot AND schema.categories[at] <> 'unknown'
    | schema.categories[at]]) AS category,
  head([at IN range(0, size(schema.fillers) - 1) WHERE schema.filler_slots[at] = slot
    | schema.fillers[at]]) AS word
ORDER BY word IS NULL, category IS NULL, slot IN $subjects, alternates DESC, schema.count DESC,
  verb.lemma, schema.key, slot
LIMIT 1
RETURN verb.lemma AS verb, schema.key AS schema, slot, category, word
