"""A plan as each kernel reads it. A module here packs for the kernel of the same name; `figures` is the general one."""
