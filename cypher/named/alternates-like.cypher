// Which verbs have the same kinds of alternation as a verb, and in which sentences?
// $verb = interesować
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[:HAS_SCHEMA]->(schema)
      -[own:ALTERNATES_WITH]->(target)
WHERE ($lang IS NULL OR verb.lang = $lang)
  AND $verb IN schema.headwords + target.headwords
WITH DISTINCT verb.lang AS lang, own.kind AS kind
MATCH (other:Valgraph {lang: lang})-[:HAS_SCHEMA]->(first)-[:ALTERNATES_WITH {kind: kind}]->(second)
RETURN other.lemma AS verb, kind, first.key AS first, second.key AS second,
       head([(first)-[:HAS_EXAMPLE]->(example {position: 0}) | example.text]) AS first_example,
       head([(second)-[:HAS_EXAMPLE]->(example {position: 0}) | example.text]) AS second_example
ORDER BY other.count DESC, verb, first, second
