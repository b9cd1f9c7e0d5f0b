"""Finding what is given twice, so that it counts once."""
