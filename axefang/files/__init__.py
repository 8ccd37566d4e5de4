"""Bytes on disk: the game directory, its binary records, and the texts that people edit."""
