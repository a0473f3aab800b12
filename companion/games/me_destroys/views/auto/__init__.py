"""Auto mode's screens."""
