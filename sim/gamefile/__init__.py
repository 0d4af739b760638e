"""Game files: reading, checking and changing them."""
