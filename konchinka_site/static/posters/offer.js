// Results for a chat: a look at the picture, and the ways that this browser has to send it.
import { h } from "../common/dom.js";
import { copy, save, share, showDialog } from "../common/sharing.js";
import { isolated } from "../common/words.js";
import { picture } from "./picture.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** @param {Poster} poster */
function inWords({ above, title, podium, rows, measure, notes, debts = [], facts = [], link }) {
  const lines = rows.map(({ place, people, figure, money, winless }) => {
    const names = people.map(({ name }) => isolated(name)).join(" + ");
    const figures = [figure, money].filter(Boolean).join(" · ");
    return `${(podium && !winless && MEDALS[place - 1]) || `${place}.`} ${names}${figures && ` — ${figures}`}`;
  });
  const heading = measure && `${measure}:`;
  const body = [...facts, heading, ...lines, ...notes, ...debts, link].filter(Boolean);
  return [isolated(title), above, "", ...body].join("\n");
}

/** @param {Poster} poster @returns {Poster} */
const withoutMoney = (poster) => ({
  ...poster,
  rows: poster.rows.map((row) => ({ ...row, money: "" })),
  debts: [],
});

/** @param {Poster} whole */
export function offer(whole) {
  const place = h("div");
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => preview(place, target.checked ? whole : withoutMoney(whole));
  const hasMoney = whole.debts?.length || whole.rows.some(({ money }) => money);
  const choice = h("label", {}, h("input", { type: "checkbox", onchange }), gettext("With the money"));
  showDialog("poster", place, Boolean(hasMoney) && h("div.field.checkbox", {}, choice));
  preview(place, withoutMoney(whole));
}

/** The file is ready before any tap, since an iPhone shares only in the tap itself. @param {HTMLElement} place @param {Poster} poster */
function preview(place, poster) {
  const canvas = picture(poster);
  const [src, text] = [canvas.toDataURL(), inWords(poster)];
  const style = `--ratio: ${canvas.width / canvas.height}`;
  const bytes = Uint8Array.from(atob(src.split(",")[1]), (letter) => letter.charCodeAt(0));
  const files = [new File([bytes], "konchinka.png", { type: "image/png" })];
  const mayShare = navigator.canShare?.({ files });
  const send = () => navigator.share({ files }).catch(({ name }) => name === "AbortError" || save(files[0]));
  /** @param {{target: HTMLElement}} event */
  const sendText = ({ target }) => (mayShare ? share : copy)(target, text);
  place.replaceChildren(
    h("div.picture", { tabindex: 0 }, h("img", { src, alt: text, style })),
    h(
      "div.actions",
      {},
      h(
        "button.primary",
        { onclick: mayShare ? send : () => save(files[0]) },
        mayShare ? gettext("Send the picture") : gettext("Save the picture"),
      ),
      h("button", { onclick: sendText }, mayShare ? gettext("Send as text") : gettext("Copy as text")),
    ),
  );
}
