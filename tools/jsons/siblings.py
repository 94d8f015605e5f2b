"""The file on disk that a `$ref` to another document names. The network is never asked."""

from __future__ import annotations

import os
from urllib.parse import quote, unquote, urljoin

from hangyeol.tools.errors import MAX_TEXT, HangyeolError
from hangyeol.tools.jsons import read


def find(written: str, address: str, homes: list[tuple[str, str]]) -> str | None:
    """The path that a reference names, whether or not a file is there.

    `address` is what `written` resolves to. `homes` pair the address of a document with its
    folder, and the first is the document that holds the reference.
    """
    is_relative = ":" not in written.partition("/")[0] and not written.startswith("/")
    names = [
        (folder, address.removeprefix(prefix))
        for base, folder in homes
        if "://" in (prefix := urljoin(base, ".")) and address.startswith(prefix)
    ]
    if is_relative:
        names = [(homes[0][1], written)] if not names or ".." in written.split("/") else names
    for folder, quoted in names:
        name = unquote(quoted)
        # On Windows a name such as \\host\share would be the network after all.
        is_rooted = name.startswith("/") or any(mark in name for mark in "\\:\0")
        if not is_rooted and (is_relative or ".." not in name.split("/")):
            path = os.path.normpath(os.path.join(folder, name))
            # SchemaStore serves a.json as "a" too, and its schemas use both.
            has_suffix = not os.path.isfile(path) and os.path.isfile(f"{path}.json")
            return f"{path}.json" if has_suffix else path
    return None


def address_of(path: str) -> str:
    return "file:///" + quote(path.replace(os.sep, "/").lstrip("/"), errors="surrogateescape")


def load(path: str) -> object:
    """Raises ValueError with what is wrong with the file."""
    if not os.path.isfile(path):  # Nor is a pipe one, which would wait for ever.
        raise ValueError("is not a file" if os.path.exists(path) else "does not exist")
    try:
        if os.path.getsize(path) > MAX_TEXT:
            raise ValueError("is too large")
        with open(path, encoding="utf-8-sig") as file:
            return read.loads(file.read())
    except OSError as error:
        raise ValueError(f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise ValueError("is not UTF-8") from None
    except HangyeolError as error:
        raise ValueError(f"is not JSON: {error.message}") from None
