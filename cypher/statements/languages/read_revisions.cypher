// What is each language's revision? It changes whenever one of its entries is written.
MATCH (language:Valgraph:Language)
RETURN collect(language.revision) AS revisions
