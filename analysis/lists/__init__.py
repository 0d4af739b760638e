"""Army lists: what each faction may field, and how legal lists are drawn."""
