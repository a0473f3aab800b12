"""Meeseeks, Me Destroys."""
