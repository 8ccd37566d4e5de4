"""The caller's terminal, without any I/O: bytes in become keys, and text out becomes bytes."""
