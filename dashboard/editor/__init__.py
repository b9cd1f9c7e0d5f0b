"""The editor of articles: its JavaScript for the browser, and the Python that serves it."""
