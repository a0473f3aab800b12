"""From edges, keys and touches to answers."""
