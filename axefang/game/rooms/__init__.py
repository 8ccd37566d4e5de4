"""Movement, doors, looking, maps, weather and respawning."""
