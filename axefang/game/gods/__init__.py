"""The gods' commands."""
