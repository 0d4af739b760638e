"""A Ctrl-C that always works."""

import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from typing import NoReturn

INTERRUPTED = 130
GRACE_SECONDS = 0.4
pressed = threading.Event()
_stopping = threading.Lock()


def prepare() -> None:
    sys.unraisablehook = _hear_lost_ctrl_c
    with suppress(OSError):
        heard, told = socket.socketpair()
        told.setblocking(False)
        signal.set_wakeup_fd(told.detach())
        threading.Thread(target=_enforce_ctrl_c, args=(heard,), daemon=True).start()
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:  # as it is for a command started in the background
        signal.signal(signal.SIGINT, _interrupt)


def stop() -> NoReturn:
    """Leave at once, without waiting for threads."""
    with _stopping:
        with suppress(OSError):
            os.write(2, b"\nStopped.\n")
        os._exit(INTERRUPTED)


def _interrupt(*_: object) -> NoReturn:
    pressed.set()
    raise KeyboardInterrupt


def _enforce_ctrl_c(heard: socket.socket) -> None:
    """Python cannot raise KeyboardInterrupt while the compiler runs, so after a moment this thread ends the process."""
    while signal.SIGINT not in heard.recv(16):
        pass
    time.sleep(GRACE_SECONDS)
    stop()


def _hear_lost_ctrl_c(lost: "sys.UnraisableHookArgs") -> None:
    """One that lands in a callback from the compiler would be printed as a traceback, and then ignored."""
    if lost.exc_type is KeyboardInterrupt:
        stop()
    sys.__unraisablehook__(lost)
