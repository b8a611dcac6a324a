import pytest

from konchinka_site import bundle


def joined(folder, modules):
    for name, code in modules.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(code, encoding="utf-8")
    return bundle.join(folder, "main.js")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("export let count = 0;", "export let"),
        ("export default 1;", "export default"),
        ('export { one } from "./other.js";', "export { one }"),
        ('import other from "./other.js";', "import other"),
        ('import { h } from "preact";', "preact"),
        ('const later = () => import("./other.js");', "import"),
        ("const here = import.meta.url;", "import.meta"),
        ("await fetch('/');", "await"),
        ('import "./other.js";', "circle: main.js > other.js > main.js"),
    ],
)
def test_what_cannot_be_joined_rightly_is_an_error(tmp_path, code, cause):
    with pytest.raises(SyntaxError, match=cause):
        joined(tmp_path, {"main.js": code, "other.js": 'import "./main.js";'})


def test_the_sheets_own_modules_can_be_joined(client, db):
    assert "function patch(" in client.get("/sheet.js").text
