"""The rules for objects: weight, containers, locks, light, drink and money."""
