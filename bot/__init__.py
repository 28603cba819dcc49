"""The running program: the referee, its store, and the two ways in, Discord and the console."""
