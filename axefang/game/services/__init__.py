"""What gold buys: shops, rent, healers, hirelings, the forge, fast travel and town works."""
