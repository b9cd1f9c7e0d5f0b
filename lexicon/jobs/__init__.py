"""What `Lexicon` does: a file for each job, named by its verb."""
