// Which verbs are the nearest to a verb by their valence?
// $verb = kupić
MATCH (verb:Valgraph:Verb WHERE verb.lemma IN split($verb, ' ') + $verb)
      -[link:SIMILAR_TO {by: 'valgraph'}]->(other:Valgraph)
WHERE ($lang IS NULL OR verb.lang = $lang) AND $verb IN verb.headwords
RETURN other.lemma AS verb, link.similarity AS similarity
ORDER BY similarity DESC, verb
