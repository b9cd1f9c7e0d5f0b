"""From CoNLL-U or raw text to checked dependency trees."""
