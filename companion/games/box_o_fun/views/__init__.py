"""What is shown and offered."""
