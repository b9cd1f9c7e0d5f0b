"""What several stages need to know of single uses: their ids, sentences, words and signs."""
