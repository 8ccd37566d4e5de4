"""What players can type. Each function registers itself in the interpreter's table."""
