// What tells whether any entry has been written since this was last asked?
MATCH (language:Valgraph:Language)
RETURN collect(language.revision) AS revisions
