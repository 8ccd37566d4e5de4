"""The world's files: its TOML, its records and the zone file."""
