"""What each row of `STEPS` does. The engine itself handles waiting and branching."""
