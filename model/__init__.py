"""The words of the field: slots, schemata, frames, categories, settings and errors."""
