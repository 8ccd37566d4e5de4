"""The gods' editors. Each is a table of fields, which `bench` runs and `ledger` saves."""
