"""Trade between characters who are never on together, and the board's relics."""
