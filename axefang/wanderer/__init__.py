"""Wanderer, the puzzle of 1988."""
