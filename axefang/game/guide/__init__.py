"""The guided start: one instruction at a time, computed each time from the game's state."""
