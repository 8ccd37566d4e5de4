"""What mobs do by themselves."""
