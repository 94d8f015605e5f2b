"""The only door to the disk: reads under the root or the sandbox, writes under the sandbox."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from hangyeol.tools import atomic, lexicon
from hangyeol.tools.errors import HangyeolError

Path = str | os.PathLike[str]


class Sandbox:
    """Turns the names that a user says into real paths, with every symlink followed."""

    def __init__(self, root: Path, folder: Path | None) -> None:
        self._is_default = folder is None
        self._as_given = os.fspath(
            lexicon.load("run/files")["sandbox"] if folder is None else folder
        )
        self.root = os.path.realpath(root)
        self.folder = os.path.realpath(self._as_given)
        if not os.path.isdir(self.root):
            raise HangyeolError("bad_root", f"the root {os.fspath(root)} is not a folder")
        if os.path.exists(self.folder) and not os.path.isdir(self.folder):
            raise HangyeolError("bad_sandbox", f"the sandbox {self._as_given} is not a folder")

    def find(self, name: str) -> str | None:
        """The real path of what is called `name` in the root, or else in the sandbox."""
        path = _resolve(self.root, name)
        if not self._may_read(path):
            raise HangyeolError("outside_root", f"{name} is outside the root", "see --root")
        if os.path.exists(path):
            return path
        path = _resolve(self.folder, name)
        return path if self._may_read(path) and os.path.exists(path) else None

    def names_in(self, folder: str) -> list[str]:
        """The names in a folder that `find` finds, in NFC."""
        path = self.find(folder)
        return sorted(map(_nfc, os.listdir(path))) if path and os.path.isdir(path) else []

    def target(self, name: str) -> str:
        """The real path at which `name` would be saved. It may start with the sandbox's own."""
        # Nobody chose the default, and a link of that name may come with a stranger's checkout.
        if self._is_default and os.path.islink(self._as_given):
            message = f"the default sandbox {self._as_given} is a symlink"
            raise HangyeolError("outside_sandbox", message, "name it with --sandbox to use it")
        own = _nfc(os.path.normpath(self._as_given)) + os.sep
        path = _resolve(self.folder, _nfc(name).removeprefix("." + os.sep).removeprefix(own))
        if not _is_under(path, self.folder):
            raise HangyeolError(
                "outside_sandbox", f"{name} is outside the sandbox", "see --sandbox"
            )
        return path

    def shown(self, path: str) -> str:
        """A path in the sandbox, as the caller would type it."""
        return os.path.join(self._as_given, os.path.relpath(path, self.folder))

    @contextmanager
    def saving(self, path: str, *, overwrite: bool) -> Iterator[BinaryIO]:
        """A file that becomes `path` only when it is whole."""
        self._check_again(path)
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with atomic.writing(path, overwrite=overwrite) as file:
                yield file
        except OSError as error:
            if isinstance(error, FileExistsError) and os.path.lexists(path):
                message = f"{self.shown(path)} appeared after the plan was made"
                raise HangyeolError("file_exists", message) from None
            # The error itself names the temporary file, or none.
            message = f"cannot write {self.shown(path)}: {error.strerror or error}"
            raise HangyeolError("file_error", message) from None

    def remove(self, path: str) -> None:
        self._check_again(path)
        os.remove(path)

    def _check_again(self, path: str) -> None:
        # A step before this one, or the wait for approval, may have taken long.
        if os.path.realpath(path) != path or not _is_under(path, self.folder):
            raise HangyeolError("outside_sandbox", f"{self.shown(path)} is outside the sandbox")

    def _may_read(self, path: str) -> bool:
        # A default sandbox that is a symlink opens no way out of the root either.
        linked = self._is_default and os.path.islink(self._as_given)
        return _is_under(path, self.root) or (_is_under(path, self.folder) and not linked)


def _resolve(base: str, name: str) -> str:
    """The real path of `name` from `base`. A name typed in NFC finds a Mac's NFD one."""
    if "\0" in name:
        raise HangyeolError("bad_file_name", f"{name!r} cannot be a file name")
    name = os.path.expanduser(name) if name.startswith("~/") else name
    drive, rest = os.path.splitdrive(name.replace(os.altsep or os.sep, os.sep))
    path = os.path.join(base, drive + os.sep * rest.startswith(os.sep))
    for part in rest.split(os.sep):
        spellings = [os.path.join(path, form) for form in (part, _nfc(part), _nfd(part))]
        path = next(filter(os.path.lexists, spellings), spellings[1])
    return os.path.realpath(path)


def _is_under(path: str, folder: str) -> bool:
    try:
        return os.path.commonpath([folder, path]) == folder
    except ValueError:  # On Windows, they are on different drives.
        return False


def _nfc(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _nfd(name: str) -> str:
    return unicodedata.normalize("NFD", name)
