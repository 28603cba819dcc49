"""How a command is declared, once, for Discord and the console alike."""
