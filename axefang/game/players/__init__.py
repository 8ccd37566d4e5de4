"""Creating a character, logging in and out, and who owns it."""
