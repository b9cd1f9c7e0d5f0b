"""The concordance, which leads from a figure in an entry back to the uses that it counts."""
