"""What every rule uses: hooks, the clock, senses, messages and where things are."""
