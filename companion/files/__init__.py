"""People's files as text, TOML and tables, and the problems found in them."""
