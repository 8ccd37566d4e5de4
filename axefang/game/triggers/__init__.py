"""Rooms, mobs and objects that react. `model/trigger_tables.py` has the vocabulary."""
