"""Combat, death, missiles, traps and worn equipment."""
