"""A sentence encoder, which gives each use a vector. It needs the extra `context`."""
