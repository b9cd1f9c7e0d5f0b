// How many uses does each schema have in the source $first, and how many in $second?
// Only verbs with at least $least uses in each are listed.
MATCH (verb:Valgraph:Verb {lang: $lang})
WHERE verb.count >= 2 * $least AND ($lemma IS NULL OR verb.lemma = $lemma)
WITH verb, [(verb)-[:HAS_SCHEMA]->(schema:Valgraph) |
  [schema.key] + [name IN [$first, $second] |
  coalesce(head([at IN range(0, size(schema.sources) - 1) WHERE schema.sources[at] = name
    | schema.source_counts[at]]), 0)]] AS schemata
WHERE all(side IN [1, 2] WHERE reduce(uses = 0, each IN schemata | uses + each[side]) >= $least)
RETURN verb.lemma AS verb, schemata
