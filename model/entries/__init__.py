"""A verb's entry, and what it is made of."""
