"""Answers Telnet and RLogin calls with no BBS, and starts an ordinary node for each."""
