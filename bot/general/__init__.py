"""Commands that work alike in every game."""
