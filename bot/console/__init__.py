"""The way in from a terminal or a pipe."""
