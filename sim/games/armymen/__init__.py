"""Little Plastic Army Men."""
