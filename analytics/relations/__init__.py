"""How schemata and verbs relate to each other: alternations and similar verbs."""
