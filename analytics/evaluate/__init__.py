"""Scoring entries against gold dictionaries and corpora, and comparing verbs or sources."""
