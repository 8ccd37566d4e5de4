"""Dealing with players: new characters, reports and new names."""
