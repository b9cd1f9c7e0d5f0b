"""From the paths that users give to files that can be read."""
