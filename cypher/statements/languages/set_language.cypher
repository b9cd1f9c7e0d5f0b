// Store a language's settings, and mark its entries as out of date.
MERGE (language:Valgraph {uid: 'language:' + $lang})
SET language:Language, language.lang = $lang, language.settings = $settings,
    language.rules = $rules, language.stale = true, language.built_by = $built_by
