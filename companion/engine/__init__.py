"""What any game is made of. No clock, I/O or global randomness."""
