"""One module for each format. A new module here is offered by the pages and the API at once."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from tournaments.formats.format import Format


def _found() -> Iterator[type[Format]]:
    for module in iter_modules(__path__):
        for each in vars(import_module(f"{__name__}.{module.name}")).values():
            if isinstance(each, type) and "kind" in vars(each):
                yield each


KINDS = {each.kind: each for each in sorted(_found(), key=lambda each: each.listed)}
