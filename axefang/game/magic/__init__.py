"""Spells. Each school is a table of rows, `book` gathers them, and `casting` runs them."""
