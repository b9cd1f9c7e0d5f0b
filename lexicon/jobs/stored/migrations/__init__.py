"""Everything that knows how earlier releases stored a lexicon. `jobs/migrate.py` runs it."""
