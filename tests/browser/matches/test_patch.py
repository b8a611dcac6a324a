"""`patch`, which renders again without taking away what a person is doing."""


def run(phone, script):
    phone.page.goto("/rules")
    return phone.page.evaluate(f"""async () => {{
        const {{ src }} = document.querySelector("[src*='site/site.js']");
        const {{ h, patch }} = await import(new URL("../common/dom.js", src));
        const place = document.body.appendChild(h("div"));
        const show = (...children) => patch(place, h("div", {{}}, children));
        {script}
    }}""")


def test_an_element_follows_its_key_and_keeps_the_focus(phone):
    script = """
        const rows = (keys) => [...keys].map((key) => h("button", { key }, key));
        show(...rows("abc"));
        place.children[2].focus();
        return ["xc", "yzcx", "xyc"].map((keys) => {
            show(h("p", {}, "-"), ...rows(keys));
            return [place.textContent, document.activeElement.textContent];
        });"""
    assert run(phone, script) == [["-xc", "c"], ["-yzcx", "c"], ["-xyc", "c"]]


def test_every_handler_is_replaced_or_removed(phone):
    script = """
        const heard = [];
        const note = (word) => () => heard.push(word);
        show(h("input", { onchange: note("old"), onkeydown: note("gone") }));
        show(h("input", { onchange: note("new"), onblur: note("added") }));
        for (const name of ["change", "keydown", "blur"])
            place.firstChild.dispatchEvent(new Event(name));
        return heard;"""
    assert run(phone, script) == ["new", "added"]
