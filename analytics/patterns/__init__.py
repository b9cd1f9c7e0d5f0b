"""From a meaning's many schemata to the one or two patterns that a dictionary would print."""
