"""The last steps of a build, which turn its tables into entries and apply people's decisions."""
