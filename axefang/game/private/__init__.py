"""Worlds in memory that run the real rules for one caller, and can be played again exactly."""
