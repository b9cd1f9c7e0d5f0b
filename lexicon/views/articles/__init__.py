"""An entry as a dictionary prints it, for the terminal, pages, notebooks and exports."""
