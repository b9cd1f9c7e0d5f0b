// Delete the verbs that have no entry. A verb that users have linked to stays, empty.
MATCH (verb:Valgraph:Verb)
WHERE verb.digest IS NULL AND NOT (verb)--()
DELETE verb
