"""Pass on what a reader's code prints, within limits."""

import io
from collections.abc import Callable

SHOWN = 10_000  # characters of output that reach the page
ENDLESS = 1_000_000  # characters after which the code is stopped


class EndlessOutput(BaseException):
    """Not an Exception, so that the checker does not catch it and carry on."""


class Output(io.TextIOBase):
    """Passes text on as it is printed, so that Stop leaves it in view."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.show = show
        self.length = 0

    def write(self, text: str) -> int:
        room = SHOWN - self.length
        self.length += len(text)
        if len(text) > room >= 0:
            self.show(f"{text[:room]}\n[Output cut short at {SHOWN:,} characters.]")
        elif text and room > 0:
            self.show(text)
        if self.length > ENDLESS:
            raise EndlessOutput(
                f"Stopped after printing {ENDLESS:,} characters. "
                "Look for a loop that never ends, or print less."
            )
        return len(text)
