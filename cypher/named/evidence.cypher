// How often is each schema of a verb passive, negated, perfective or incomplete?
// $verb = widzieć
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
UNWIND range(0, size(schema.evidence) - 1) AS at
WITH schema, at ORDER BY schema.position, at
RETURN schema.key AS schema, schema.evidence[at] AS evidence, schema.evidence_counts[at] AS count,
       round(1.0 * schema.evidence_counts[at] / schema.count, 3) AS share
