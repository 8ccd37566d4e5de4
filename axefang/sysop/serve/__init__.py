"""Answers Telnet, RLogin, SSH and web calls with no BBS, and starts an ordinary node for each."""
