"""Noun categories, from wordnets and plain tables."""
