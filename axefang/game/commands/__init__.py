"""What players can type. Each function enters itself in the interpreter's table."""
