// How often is each transitive verb used with no object, and no clause in its place?
// Uses with the reflexive marker, idioms, passives and impersonals are left out. A verb is
// transitive if its schemata with an object have at least a fifth of its uses.
MATCH (verb:Valgraph:Verb)-[:HAS_SCHEMA]->(schema:Valgraph)
WHERE verb.count >= 20 AND ($lang IS NULL OR verb.lang = $lang)
  AND schema.idiom IS NULL AND none(slot IN schema.slots WHERE slot IN ['sie', 'refl'])
WITH verb, schema, schema.evidence AS signs, schema.evidence_counts AS counts
WITH verb, schema, [sign IN ['objectless', 'passive', 'impersonal'] |
  coalesce([at IN range(0, size(signs) - 1) WHERE signs[at] = sign | counts[at]][0], 0)] AS shown
WITH verb, sum(shown[0]) AS objectless, sum(schema.count - shown[1] - shown[2]) AS active,
  sum(CASE WHEN any(slot IN schema.slots WHERE slot IN ['np:acc', 'np:obj'])
      THEN schema.count ELSE 0 END) AS transitive
WHERE active >= 20 AND transitive >= 0.2 * active
RETURN verb.lemma AS verb, verb.aspect AS aspect, active, objectless,
       round(1.0 * objectless / active, 3) AS share
ORDER BY active DESC, verb
