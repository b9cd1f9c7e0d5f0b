// Which schemata match all the $terms of a pattern, and how many of their uses do?
// A term asks for one of its `slots` (null means any), perhaps with a `category` or a `word`. A
// slot may also occur as a form of an adverbial: `forms` has the evidence keys that show this, and
// `holders` has the slots together with those adverbials.
// The terms must match at least $distinct different slots. $hint is text that the key of every
// matching schema contains. The first $limit rows are returned (null means all), each with the
// totals. `via` has the forms that matched, and `at_most` says that `count` is an upper bound.
MATCH (schema:Valgraph:Schema)
WHERE schema.key CONTAINS $hint AND all(term IN $terms WHERE
  (term.holders IS NULL OR any(slot IN split(schema.key, ' ') WHERE split(slot, '=')[0] IN term.holders))
  AND (term.word IS NULL OR term.word IN schema.fillers)
  AND (term.category IS NULL OR term.category IN schema.categories))
MATCH (verb:Valgraph)-[:HAS_SCHEMA]->(schema)
WHERE $lang IS NULL OR verb.lang = $lang

// Inside a loop, Neo4j would read a list anew for each of its items.
WITH verb, schema,
  CASE WHEN any(term IN $terms WHERE term.word IS NOT NULL)
    THEN schema {.fillers, .filler_slots, .filler_counts, .phrase_words, .phrase_forms, .phrase_counts}
    END AS words,
  CASE WHEN any(term IN $terms WHERE term.category IS NOT NULL)
    THEN schema {.categories, .category_slots, .category_counts} END AS kinds

// For each term, the slots that fit it, with their uses.
WITH verb, schema, [term IN $terms | CASE
  WHEN term.word IS NOT NULL THEN [at IN range(0, size(words.fillers) - 1)
    WHERE words.fillers[at] = term.word AND coalesce(words.filler_slots[at] IN term.slots, true)
    | {slot: words.filler_slots[at], uses: words.filler_counts[at]}]
    + [at IN range(0, size(coalesce(words.phrase_words, [])) - 1)
    WHERE words.phrase_words[at] = term.word AND words.phrase_forms[at] IN term.forms
    | {slot: split(words.phrase_forms[at], ' ')[0], uses: words.phrase_counts[at], via: words.phrase_forms[at]}]
  WHEN term.category IS NOT NULL THEN [at IN range(0, size(kinds.categories) - 1)
    WHERE kinds.categories[at] = term.category AND coalesce(kinds.category_slots[at] IN term.slots, true)
    | {slot: kinds.category_slots[at], uses: kinds.category_counts[at], category: true}]
  WHEN any(slot IN schema.slots WHERE slot IN term.slots)
    THEN [slot IN schema.slots WHERE slot IN term.slots | {slot: slot, uses: schema.count, whole: true}]
  ELSE [at IN range(0, size(schema.evidence) - 1) WHERE schema.evidence[at] IN term.forms
    | {slot: split(schema.evidence[at], ' ')[0], uses: schema.evidence_counts[at], via: schema.evidence[at]}]
END] AS fits
WHERE all(own IN fits WHERE size(own) > 0)
WITH verb, schema, reduce(every = [], own IN fits | every + own) AS every,
  [own IN fits WHERE own[0].category IS NULL AND own[0].whole IS NULL] AS counted_singly
WHERE size([slot IN schema.slots WHERE any(fit IN every WHERE fit.slot = slot)]) >= $distinct

// Frames show how often categories occur together. Words and forms can only be counted singly.
WITH verb, schema, every, counted_singly, [fit IN every WHERE fit.category] AS categories
WITH verb, schema, every, counted_singly,
  [own IN counted_singly | reduce(uses = 0, fit IN own | uses + fit.uses)] + CASE
    WHEN size(categories) < 2 THEN [fit IN categories | fit.uses]
    ELSE [reduce(uses = 0, count IN [(schema)-[:HAS_FRAME]->(frame:Valgraph)
      WHERE all(term IN $terms WHERE term.category IS NULL OR any(at IN range(0, size(frame.categories) - 1)
        WHERE frame.categories[at] = term.category AND coalesce(schema.typed_slots[at] IN term.slots, true)))
      | frame.count] | uses + count)]
  END AS counts
WHERE all(count IN counts WHERE count > 0)
WITH verb, schema, [fit IN every WHERE fit.via IS NOT NULL | fit.via] AS via,
  reduce(least = schema.count, count IN counts | CASE WHEN count < least THEN count ELSE least END) AS count,
  size([count IN counts WHERE count < schema.count]) > 1
    OR any(own IN counted_singly WHERE any(fit IN own WHERE fit.slot <> own[0].slot)) AS at_most
ORDER BY count DESC, verb.lemma, schema.key, verb.lang
WITH count(DISTINCT verb) AS verbs, collect([verb, schema, count, via, at_most]) AS rows
WITH verbs, size(rows) AS total, rows[..coalesce($limit, size(rows))] AS rows
UNWIND rows AS row
WITH verbs, total, row[0] AS verb, row[1] AS schema, row[2] AS count, row[3] AS via, row[4] AS at_most
WITH *, schema.headwords[0] AS headword, verb.headwords AS headwords
RETURN verb.lang AS lang, verb.lemma AS verb, schema.key AS schema, count, via, at_most,
  schema.idiom AS idiom, headword,
  verb.headword_counts[[at IN range(0, size(headwords) - 1) WHERE headwords[at] = headword][0]] AS uses,
  total, verbs
