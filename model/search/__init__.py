"""What users look for: patterns, and the slots that a loosely written one stands for."""
