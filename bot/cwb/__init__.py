"""Civil War Brigade commands: each reads what was typed, calls the rules, saves the changes and words the result."""
