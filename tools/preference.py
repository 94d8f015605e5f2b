"""Whether the caller asked for Kiwi. It holds for one call, and for every engine under it."""

from contextvars import ContextVar

KIWI = ContextVar("kiwi", default=False)


class Kiwi:
    """`with Kiwi(True):` has Kiwi read the words that the table leaves in doubt."""

    def __init__(self, is_wanted: bool) -> None:
        self.is_wanted = is_wanted

    def __enter__(self) -> None:
        self.token = KIWI.set(self.is_wanted)

    def __exit__(self, *_: object) -> None:
        KIWI.reset(self.token)
