// Make the nodes of these fillers, unless they are there.
UNWIND $words AS row
MERGE (word:Valgraph {uid: row[0]})
ON CREATE SET word:Word, word.lang = row[1], word.lemma = row[2]
