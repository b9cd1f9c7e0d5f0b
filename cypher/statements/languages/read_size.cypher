// How many entries, schemata, frames and compound frames does a language have?
MATCH (verb:Valgraph:Verb)
WHERE verb.lang = $lang AND verb.digest IS NOT NULL
RETURN count(verb) AS verbs, sum(verb.schemata) AS schemata, sum(verb.frames) AS frames,
       sum(verb.compound_frames) AS compound_frames
