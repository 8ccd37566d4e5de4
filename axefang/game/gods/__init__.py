"""What gods can do to the world and to those in it."""
