"""The slash commands. Each module here declares a `COMMANDS` list, and is found by name at start-up."""
