"""What several jobs fetch from the store, or put into it."""
