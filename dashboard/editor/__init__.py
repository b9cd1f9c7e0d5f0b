"""The editor of articles: what runs in the browser, and the two ends at which it meets Python."""
