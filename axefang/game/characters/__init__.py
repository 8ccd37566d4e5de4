"""What happens to a character over time: effects, recovery, levels, skill and parties."""
