"""Serves the web page, and relays its WebSocket to a node."""
