"""The choice and wording of what is shown, shared by the terminal, the site and the dashboard."""
