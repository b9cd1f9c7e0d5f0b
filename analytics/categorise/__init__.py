"""Which of WordNet's categories each noun has, in each slot of each verb."""
