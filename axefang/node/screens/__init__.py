"""How events look. Screens run after the commit, and never touch the world."""
