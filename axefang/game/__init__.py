"""The rules. Nothing here does I/O: commands change entities and put events in the outbox."""
