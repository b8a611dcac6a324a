"""Many files as one answer, since on bad Wi-Fi every request costs a round trip.

The server joins them when first asked, so there is no build step.
"""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from konchinka_site import release

STYLES = release.STATIC / "common/styles"

IMPORT = re.compile(
    r"""^import\ (?: (?: \{(?P<names>[^}]*)\} | \*\ as\ (?P<whole>\w+) )\ from\ )?
        "(?P<path>\.[^"]+)";""",
    re.MULTILINE | re.VERBOSE,
)
EXPORT = re.compile(
    r"^export (?=(?:const|class|function|async function) (?P<names>\w+|\[[\w, ]+\]))", re.MULTILINE
)
UNKNOWN_FORM = re.compile(r"^(?:import|export|await)\b.*|\bimport(?:\(|\.meta).*", re.MULTILINE)
# Only those that have lines to themselves: elsewhere the same signs could be inside a string.
COMMENT = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)\n", re.MULTILINE)


@dataclass(frozen=True)
class Module:
    imports: list[str]
    code: str


@cache
def styles() -> str:
    """Those that every page has, in the order of their names."""
    return "".join(path.read_text(encoding="utf-8") for path in sorted(STYLES.glob("*.css")))


@cache
def sheet_script() -> str:
    return join(release.STATIC, "matches/page/main.js")


def join(folder: Path, entry: str) -> str:
    """The module `entry` with all that it imports, each as a function that gives its exports.

    They may import in no circle, and must keep to the forms above, as Prettier writes them.
    """
    joined: dict[str, str] = {}

    def add(name: str, importers: list[str]) -> None:
        """After its imports, which is the order that a browser runs them in."""
        if name in importers:
            raise SyntaxError(f"These import in a circle: {' > '.join([*importers, name])}")
        if name not in joined:
            module = _read(folder.resolve(), name)
            for imported in module.imports:
                add(imported, [*importers, name])
            joined[name] = module.code

    add(entry, importers=[])
    return "const __modules = {};\n" + "".join(joined.values())


def _read(folder: Path, name: str) -> Module:
    imports = []

    def as_constants(found: re.Match[str]) -> str:
        path = (folder / name).parent / found["path"]
        imports.append(path.resolve().relative_to(folder).as_posix())
        names = (found["names"] or "").replace(" as ", ": ")
        constants = found["whole"] or f"{{{names}}}"
        return f'const {constants} = __modules["{imports[-1]}"];'

    code = COMMENT.sub("", (folder / name).read_text(encoding="utf-8"))
    exports = [found["names"].strip("[]") for found in EXPORT.finditer(code)]
    code = EXPORT.sub("", IMPORT.sub(as_constants, code))
    if unknown := UNKNOWN_FORM.search(re.sub(r"/\*.*?\*/", "", code)):
        raise SyntaxError(f"{name} cannot be joined to the others: {unknown[0]}")
    code = f'__modules["{name}"] = (() => {{\n{code}\nreturn {{ {", ".join(exports)} }};\n}})();\n'
    return Module(imports=imports, code=code)
