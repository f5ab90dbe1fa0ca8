"""Lets Ctrl-C and other threads in during a long search. It must not be compiled."""


def allow_interrupts() -> None:
    """Python handles signals and switches threads only in interpreted code, so a call to this is enough."""
