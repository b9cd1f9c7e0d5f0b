"""How a verb's uses group into meanings."""
