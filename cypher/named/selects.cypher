// Which verbs have $category in $slot, such as food in np:acc?
MATCH (:Valgraph:Category {name: $category})<-[selects:SELECTS {slot: $slot}]-(:CompoundFrame)
      <-[:HAS_COMPOUND]-(:Schema)<-[:HAS_SCHEMA]-(verb:Verb)
WHERE $lang IS NULL OR verb.lang = $lang
RETURN verb.lemma AS verb, sum(selects.count) AS count
ORDER BY count DESC, verb
