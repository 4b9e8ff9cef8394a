"""Making Ctrl-C end a command quietly, wherever it lands."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def watching_for_ctrl_c() -> Iterator[None]:
    """Any failure after Ctrl-C is a KeyboardInterrupt, though a library may have renamed it."""
    if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:  # a job in the background
        yield
        return
    process, pressed = os.getpid(), False

    def press(*_: object) -> None:
        nonlocal pressed
        if os.getpid() == process:  # a new worker has this handler for a moment
            pressed = True
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second press ends it at once
            raise KeyboardInterrupt

    def swallowed(failure: "sys.UnraisableHookArgs") -> None:
        """Python cannot raise from a finaliser, and would print a traceback and carry on."""
        if pressed:
            signal.raise_signal(signal.SIGINT)
        sys.__unraisablehook__(failure)

    signal.signal(signal.SIGINT, press)
    sys.unraisablehook = swallowed
    try:
        yield
    except Exception:
        if pressed:
            raise KeyboardInterrupt from None
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
