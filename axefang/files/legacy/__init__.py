"""Reads a game of the 1995 release, and converts it. Nothing here writes to that game."""
