#!/usr/bin/env python3
"""typist.py STEP... -- COMMAND...: runs the command on a pseudo-terminal, and prints its screen.

A step is ">keys" to type, "<text" to wait for, or "kill" or "hang-up". Its status is the command's.
"""
import os
import pty
import select
import signal
import sys
import termios
import time

PATIENCE = 60


def read_more():
    if not select.select([terminal], [], [], PATIENCE)[0]:
        sys.exit(f"nothing more came after: {screen.decode()!r}")
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""


def wait_for_editor():
    """Keys that come before the line editor has taken over would be the terminal's to edit."""
    deadline = time.monotonic() + PATIENCE
    while termios.tcgetattr(terminal)[3] & termios.ICANON and time.monotonic() < deadline:
        time.sleep(0.002)


steps, command = sys.argv[1:sys.argv.index("--")], sys.argv[sys.argv.index("--") + 1:]
process, terminal = pty.fork()
if process == 0:
    os.execvp(command[0], command)
screen, seen = b"", 0
for step in map(os.fsencode, steps):
    if step.startswith(b">"):
        wait_for_editor()
        os.write(terminal, step[1:])
    elif step.startswith(b"<"):
        while step[1:] not in screen[seen:]:
            more = read_more()
            if not more:
                sys.exit(f"it ended before {step!r}: {screen.decode()!r}")
            screen += more
        seen = screen.index(step[1:], seen) + len(step) - 1
    elif step == b"kill":
        os.kill(process, signal.SIGKILL)
    else:
        os.close(terminal)
        break
else:
    while more := read_more():
        screen += more
sys.stdout.buffer.write(screen)
status = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
sys.exit(status if status >= 0 else 128 - status)
