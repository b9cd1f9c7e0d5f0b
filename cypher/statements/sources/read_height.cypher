// How many rows has a table?
MATCH (table:Valgraph {uid: $table})
RETURN table.rows AS rows
