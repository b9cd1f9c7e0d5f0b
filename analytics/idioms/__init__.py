"""Idioms and light-verb constructions: verbs with fixed words, and schemata of their own."""
