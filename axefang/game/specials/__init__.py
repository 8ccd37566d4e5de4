"""Special moves that mobs announce and players answer, and what sets a named foe apart."""
