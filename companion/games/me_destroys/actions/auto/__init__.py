"""Auto mode: what the Meeseeks do, and what the box proposes for the players."""
