"""The gods' editors. Each is a table of fields, which `menu` runs and `saving` stores."""
