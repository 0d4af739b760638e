"""One module for each command, named after it. Its function `command` is what runs, and gives the help."""
