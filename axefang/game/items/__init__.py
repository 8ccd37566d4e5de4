"""The rules for objects: weight, containers, locks, light, drink, money and rolled gear."""
