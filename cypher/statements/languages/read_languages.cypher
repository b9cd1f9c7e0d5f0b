// Which languages are there, with what settings, and which tables do they keep?
MATCH (language:Valgraph:Language)
RETURN language.lang AS lang, language.settings AS settings, language.rules AS rules,
       language.stale AS stale,
       [(language)-[keeps:KEEPS {fitted: false}]->(table:Valgraph) | [keeps.role, table.uid]] AS tables,
       [(language)-[keeps:KEEPS {fitted: true}]->(table:Valgraph) | [keeps.role, table.uid]] AS model,
       language.built_by AS built_by
ORDER BY lang
