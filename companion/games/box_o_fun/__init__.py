"""Mr. Meeseeks' Box o' Fun."""
