"""Talents: a row of `table` joins one of the `moments` to one of the `outcomes`."""
