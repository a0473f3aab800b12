"""The saved state and the material, as plain data."""
