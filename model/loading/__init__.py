"""What loads work with: languages and their settings, sources, documents and reports."""
