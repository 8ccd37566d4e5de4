"""Axe & Fang: a real-time, multi-node role-playing door."""

__version__ = "2.1.0"
