// Store a language's settings, and note that its entries no longer follow from what is stored.
MERGE (language:Valgraph {uid: 'language:' + $lang})
SET language:Language, language.lang = $lang, language.settings = $settings,
    language.rules = $rules, language.stale = true, language.built_by = $built_by
