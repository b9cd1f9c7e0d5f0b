"""The parts of the page on which a verb's meanings are edited."""
