"""Entries against gold dictionaries and annotated corpora."""
