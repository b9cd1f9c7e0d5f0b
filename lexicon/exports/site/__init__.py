"""The dictionary as a static site."""
