"""The daily tale: one small dungeon for everyone, made from the date."""
