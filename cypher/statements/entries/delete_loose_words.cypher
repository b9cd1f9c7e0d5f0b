// Delete the words that fill no slot. A word that users have linked to stays.
MATCH (word:Valgraph:Word)
WHERE NOT (word)--()
DELETE word
