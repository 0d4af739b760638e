"""Which fairfight is running."""

import time

VERSION = "1.0.0"
"""Every result is stamped with it."""
LOADED = time.time()
"""When the package was imported. A source file that is newer may not be the code that runs."""
