"""The methods, as pure functions of tables and entries: no files and no database."""
