// Asking whether a typed name is somebody whom the club knows by a longer or a shorter one.
import { h } from "../../common/dom.js";
import { personView } from "../../common/people.js";
import { fill, isolated } from "../../common/words.js";

/**
 * @param {string} name as typed @param {import("../../common/people.js").Person[]} namesakes
 * @param {(name: string) => void} answer is given the name that was meant
 */
export function namesakesView(name, namesakes, answer) {
  const question = fill(gettext("Who is “%(name)s”?"), { name: isolated(name) });
  const known = namesakes.map((person) =>
    h("button", { type: "button", onclick: () => answer(person.name) }, personView(person)),
  );
  const another = h("button", { type: "button", onclick: () => answer(name) }, gettext("A new player"));
  return h(
    "div.notice.namesakes",
    { role: "alert" },
    h("p", {}, h("b", {}, question)),
    h("div.chips", {}, known, another),
  );
}
