"""Ctrl-C ends a command quietly, and soon."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130
GRACE_SECONDS = 1.2
SHOW_CURSOR = b"\x1b[?25h\n"


@contextmanager
def quiet_interrupts(may_linger: bool) -> Iterator[None]:
    """Libraries turn KeyboardInterrupt into errors of their own, swallow it, or do not look for minutes.

    So any failure after a Ctrl-C counts as that, and unless the command `may_linger` to finish its work,
    it has a moment to clear up. A write is safe to kill.
    """
    interrupted = threading.Event()

    def interrupt(*_: object) -> None:
        interrupted.set()
        sys.unraisablehook, threading.excepthook = lambda _: None, lambda _: None
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores it
        signal.signal(signal.SIGINT, interrupt)
        if not may_linger:
            # Python's handler waits for the main thread, but a byte goes to this socket at once.
            listener, bell = socket.socketpair()
            bell.setblocking(False)
            signal.set_wakeup_fd(bell.detach())
            threading.Thread(target=_end_soon, args=[listener], daemon=True).start()
    try:
        yield
    except BaseException:
        if not interrupted.is_set():
            raise
    if interrupted.is_set():
        sys.exit(INTERRUPTED)


def _end_soon(listener: socket.socket) -> None:
    while signal.SIGINT not in listener.recv(64):
        pass
    time.sleep(GRACE_SECONDS)
    if os.isatty(2):
        os.write(2, SHOW_CURSOR)  # a progress bar hides it
    os._exit(INTERRUPTED)
