// A field for a link that was copied, perhaps with the message around it.
import { h } from "../../common/dom.js";
import { render } from "./moving.js";

const pasted = { text: "", isWrong: false };

/** @param {string} text @returns {URL | undefined} */
function linkIn(text) {
  const address =
    text.match(/https?:\/\/\S+/i)?.[0] ??
    text.match(/^\s*(\d+(?:\.\d+){3}:\d+\S*)\s*$/)?.[1].replace(/^/, "http://");
  try {
    return new URL(address?.replace(/[.,)]+$/, "") ?? "");
  } catch {
    return undefined;
  }
}

/** @param {{id: string, label: string, action: string, follow: (url: URL) => void}} field */
export function pasteView({ id, label, action, follow }) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const url = linkIn(pasted.text);
    pasted.isWrong = !url;
    if (url) follow(url);
    else render();
  };
  const field = h("input", {
    id,
    inputmode: "url",
    autocomplete: "off",
    value: pasted.text,
    oninput: ({ target }) => (pasted.text = target.value),
  });
  return h(
    "form",
    { onsubmit },
    h(
      "div.field",
      {},
      h("label", { for: id }, label),
      field,
      pasted.isWrong &&
        h("p.error", { role: "alert" }, gettext("That is not a link. It should begin with http.")),
    ),
    h("button.primary", {}, action),
  );
}
