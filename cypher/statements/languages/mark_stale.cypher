// Note that a language's entries no longer follow from what is stored.
MATCH (language:Valgraph {uid: 'language:' + $lang})
SET language.stale = true, language.built_by = null
