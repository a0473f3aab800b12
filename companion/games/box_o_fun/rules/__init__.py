"""What the rules do to the state."""
