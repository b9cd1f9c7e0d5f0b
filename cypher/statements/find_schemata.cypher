// Which schemata have all the $slots, $categories and $words, and how many of their uses do?
// The last two are lists of [slot, name], where a null slot is any. $hint is part of every key.
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $hint AND all(slot IN $slots WHERE slot IN split(schema.key, ' '))
  AND all(word IN $words WHERE word[1] IN schema.fillers)
  AND all(category IN $categories WHERE category[1] IN schema.categories)
WITH schema, [schema.count] + [word IN $words |
  reduce(uses = 0, at IN range(0, size(schema.fillers) - 1) |
    uses + CASE WHEN schema.fillers[at] = word[1] AND coalesce(schema.filler_slots[at] = word[0], true)
      THEN schema.filler_counts[at] ELSE 0 END)
] + CASE
  WHEN size($categories) = 0 THEN []
  WHEN size($categories) = 1 AND $categories[0][0] IS NOT NULL THEN coalesce(head([
    at IN range(0, size(schema.categories) - 1)
    WHERE [schema.category_slots[at], schema.categories[at]] = $categories[0]
    | schema.category_counts[at]]), 0)
  ELSE reduce(uses = 0, count IN [(schema)-[:HAS_FRAME]->(frame:Valgraph)
    WHERE all(category IN $categories WHERE any(at IN range(0, size(frame.categories) - 1)
      WHERE frame.categories[at] = category[1] AND coalesce(schema.typed_slots[at] = category[0], true)))
    | frame.count] | uses + count)
END AS counts
WITH schema, reduce(least = counts[0], count IN counts | CASE WHEN count < least THEN count ELSE least END) AS count
WHERE count > 0 OR size($words) + size($categories) = 0
WITH schema, count ORDER BY count DESC
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lang AS lang, verb.lemma AS verb, schema.key AS schema, count, verb.count AS uses
ORDER BY count DESC, verb, schema, lang
LIMIT $limit
