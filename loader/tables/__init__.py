"""Tables as people save them: of counts, and of decisions."""
