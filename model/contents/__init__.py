"""What an entry is made of."""
