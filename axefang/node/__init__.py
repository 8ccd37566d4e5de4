"""Axe & Fang for one caller: login, play and screens."""
