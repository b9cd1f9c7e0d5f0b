// Set the properties of these verbs, and raise their revision numbers. Their languages get a new
// revision too, which tells readers that their caches are out of date.
UNWIND $verbs AS row
MATCH (verb:Valgraph {uid: row[0]})
SET verb += row[1], verb.revision = coalesce(verb.revision, 0) + 1
WITH DISTINCT verb.lang AS lang
MATCH (language:Valgraph {uid: 'language:' + lang})
SET language.revision = randomUUID()
