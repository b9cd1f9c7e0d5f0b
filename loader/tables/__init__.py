"""Reading tables as people save them: counts, decisions, idioms and metadata."""
