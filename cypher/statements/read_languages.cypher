// Which languages are there, with what settings, and which tables do they keep?
MATCH (language:Valgraph:Language)
RETURN language.lang AS lang, language.settings AS settings, language.rules AS rules,
       language.stale AS stale,
       [(language)-[keeps:KEEPS]->(table:Valgraph:Table) | [keeps.role, table.uid]] AS tables
ORDER BY lang
