"""The dialogs behind god commands that scan the world or touch its files."""
