"""Reading input: the file readers, the language rules, noun categories and the shipped data."""
