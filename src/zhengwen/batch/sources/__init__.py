"""What a batch reads: `discovery` cuts the inputs into pieces, and `reading` gives their items."""
