"""Where the `fairfight` command and `python -m fairfight` start. Ctrl-C is seen to before anything slow is imported."""

import os


def main() -> None:
    try:
        import signal

        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _stop)
    except KeyboardInterrupt:
        _stop()
    from fairfight import _cli

    _cli.main()


def _stop(*_: object) -> None:
    """Nothing has begun, so there is nothing to keep."""
    os.write(2, b"\nStopped.\n")
    os._exit(130)


if __name__ == "__main__":
    main()
