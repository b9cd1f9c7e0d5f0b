"""What a use shows, once its rival analyses and the cases that negation hides are settled."""
