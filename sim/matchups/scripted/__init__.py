"""Games from other packages, whose bouts are plain Python. `script` is all that those packages see."""
