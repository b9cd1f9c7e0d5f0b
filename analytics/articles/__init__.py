"""Articles: drafting one, checking it, changing it by a command, and attaching uses to it."""
