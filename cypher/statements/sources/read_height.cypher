// How many rows does a table have?
MATCH (table:Valgraph {uid: $table})
RETURN table.rows AS rows
