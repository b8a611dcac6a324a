// The referee on the rules page. The engine on the server gives every verdict.
import { h, parse, patch } from "../common/dom.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("referee"));
const verdict = /** @type {HTMLElement} */ (form.querySelector(".verdict"));
let asked = 0;

/** One deck at a time, and no card can be played that lies on the table. */
function showDeck() {
  const chosen = new FormData(form);
  for (const deck of form.querySelectorAll("[data-step]"))
    deck.toggleAttribute("hidden", deck.getAttribute("data-step") !== chosen.get("step"));
  for (const card of form.card) {
    card.disabled = chosen.getAll("table").includes(card.value);
    card.checked &&= !card.disabled;
  }
}

async function ask() {
  showDeck();
  const turn = ++asked;
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
  const answer = await fetch(`?${query}`, { cache: "no-store", headers: { "X-Live": "1" } })
    .then((response) => response.text())
    .then(parse, () =>
      h("div", {}, h("p", {}, gettext("The referee needs the server, which is not answering."))),
    );
  if (turn === asked) patch(verdict, answer);
}

form.addEventListener("change", ask);
form.addEventListener("reset", (event) => {
  event.preventDefault(); // or the cards that the page came with would be back
  for (const card of [...form.table, ...form.card]) card.checked = false;
  form.step.value = "table";
  ask();
});
showDeck();
