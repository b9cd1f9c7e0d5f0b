// Note that a language's entries follow from what is stored.
MATCH (language:Valgraph {uid: 'language:' + $lang})
SET language.stale = false, language.built_by = $program
