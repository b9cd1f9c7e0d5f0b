// Which schemata does a verb take, and how often?
// $verb = proponować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN schema.headwords
WITH schema, [at IN range(0, size(verb.headwords) - 1) WHERE verb.headwords[at] = $verb
              | verb.headword_counts[at]][0] AS uses
RETURN schema.key AS schema, schema.count AS count,
       CASE WHEN uses > 0 THEN round(1.0 * schema.count / uses, 3) END AS share, uses
ORDER BY count DESC, schema
