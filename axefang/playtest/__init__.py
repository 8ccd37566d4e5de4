"""Bots that play a copy of a world in memory, on the real rules and a simulated clock."""
