// Mark a language's entries as up to date, and record the hash of the $program that built them.
MATCH (language:Valgraph {uid: 'language:' + $lang})
SET language.stale = false, language.built_by = $program
