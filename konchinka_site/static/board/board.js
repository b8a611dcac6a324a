// "Where do I sit?" The board is the same for everyone, and the phone picks its owner out.
import { h, patch } from "../common/dom.js";
import { iAm, me } from "../common/me.js";
import { live, keepLive } from "../common/live.js";

function showMySeat() {
  const choice = /** @type {HTMLSelectElement | null} */ (live.querySelector("select"));
  const place = live.querySelector("[data-mine]");
  if (!choice || !place) return;
  choice.value = [...choice.options].some(({ value }) => value === me()) ? me() : "";
  const table = [...live.querySelectorAll(".tables .table")].find((each) =>
    each.getAttribute("data-players")?.split(" ").includes(choice.value),
  );
  const waiting = h(
    "p.notice",
    {},
    gettext("You have no table just now. If you get one, it will show here."),
  );
  patch(place, h("div", {}, choice.value && (table?.cloneNode(true) ?? waiting)));
}

live.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  iAm(target.value).catch(() => {}); // it holds on this page all the same
  document.querySelector(".who span")?.replaceChildren(target.selectedOptions[0].text);
  showMySeat();
});

keepLive(showMySeat);
