// Make the nodes that every lexicon has: its format, its lock and the categories.
MERGE (lexicon:Valgraph {uid: 'lexicon'})
ON CREATE SET lexicon:Lexicon, lexicon.format = $format
MERGE (lock:Valgraph {uid: 'lock'})
ON CREATE SET lock:Lock
FOREACH (name IN $categories |
  MERGE (category:Valgraph {uid: 'category:' + name})
  ON CREATE SET category:Category, category.name = name
)
