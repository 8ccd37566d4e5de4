"""Reads the areas of DikuMUD and its heirs, and converts them to our own."""
