// Mark a language's entries as out of date, so that its next build makes a new fit.
MATCH (language:Valgraph {uid: 'language:' + $lang})
SET language.stale = true, language.built_by = null
