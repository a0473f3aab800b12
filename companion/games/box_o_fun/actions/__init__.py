"""What people can do, and the questions that it asks."""
