// "Where do I sit?" The board is the same for everyone, and the phone picks its owner out.
import { h, patch } from "../common/dom.js";
import { board, keepLive } from "./live.js";

const ME = `konchinka/me/${board.dataset.club}`;

function showMySeat() {
  const me = localStorage.getItem(ME) ?? "";
  for (const row of board.querySelectorAll("[data-player]"))
    row.classList.toggle("mine", row.getAttribute("data-player") === me);
  const choice = /** @type {HTMLSelectElement | null} */ (board.querySelector("[data-me]"));
  const place = board.querySelector("[data-mine]");
  if (!choice || !place) return;
  choice.value = [...choice.options].some(({ value }) => value === me) ? me : "";
  const table = [...board.querySelectorAll(".tables .table")].find((each) =>
    each.getAttribute("data-players")?.split(" ").includes(choice.value),
  );
  const waiting = h(
    "p.notice",
    {},
    gettext("You have no table just now. If you get one, it will show here."),
  );
  patch(place, h("div", {}, choice.value && (table?.cloneNode(true) ?? waiting)));
}

board.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  localStorage.setItem(ME, target.value);
  showMySeat();
});

keepLive(showMySeat);
