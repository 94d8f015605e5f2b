"""What makes two trees the same."""

from collections.abc import Hashable
from decimal import Decimal

from hangyeol.tools.query.record import Record


def identity(node: object) -> Hashable:
    """A key for a query or an expression. Their own == takes 1, 1.0 and True for one value."""
    if isinstance(node, tuple):
        return tuple(map(identity, node))
    if isinstance(node, Record):
        return type(node).__name__, identity(tuple(vars(node).values()))
    return (type(node), str(node)) if isinstance(node, bool | Decimal) else node
