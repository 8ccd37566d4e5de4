"""What gold buys: shops, rent, healers, hirelings and fast travel."""
