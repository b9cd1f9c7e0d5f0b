"""The linguistic notions: slots, patterns, noun categories, aspect and alphabets."""
