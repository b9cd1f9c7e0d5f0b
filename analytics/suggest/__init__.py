"""Which lines a language model is shown, and how much of its answer the corpus bears out."""
