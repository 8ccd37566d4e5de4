"""Duels against copies of characters, and the ladder."""
