"""A module or a folder for each question, named after its command. Each returns an `Answer`."""
