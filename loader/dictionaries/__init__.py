"""Valence dictionaries made elsewhere."""
