"""The shipped games. Each is a folder that holds a game.toml."""
