"""What a use shows, once its rival analyses, its reflexive marker and its cases are settled."""
