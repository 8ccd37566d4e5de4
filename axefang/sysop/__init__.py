"""What a sysop does from the shell. All of it is safe while nodes run."""
