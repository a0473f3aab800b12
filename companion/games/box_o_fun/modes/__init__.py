"""Each mode's actions and views, put together."""
