"""Users' text, kept as text in terminals, tables and spreadsheets."""
