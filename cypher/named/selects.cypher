// Which verbs have a category in a slot most often?
// $slot = np:acc
// $category = food
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $slot AND $category IN schema.categories
UNWIND [at IN range(0, size(schema.categories) - 1)
        WHERE schema.categories[at] = $category AND schema.category_slots[at] = $slot] AS at
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, sum(schema.category_counts[at]) AS count
ORDER BY count DESC, verb
LIMIT 200
