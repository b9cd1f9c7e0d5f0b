"""The values that all other parts share: slots, entries, articles, tables, settings and errors."""
