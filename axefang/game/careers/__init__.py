"""Deeds, rebirth and seasons."""
