"""What people and language models contribute: articles, decisions, edits and suggestions."""
