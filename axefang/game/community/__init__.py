"""What players do together across calls: profiles, hired friends, companies and the seat."""
