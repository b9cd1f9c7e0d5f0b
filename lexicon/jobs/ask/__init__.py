"""The jobs that only answer a question about the lexicon."""
