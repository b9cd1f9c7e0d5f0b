"""What the terminal, HTML and the dashboard share: what to show, and in what words."""
