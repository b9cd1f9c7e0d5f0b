"""A lexicographer's decisions: checking them, and what they do to an entry."""
