// Paying for a match from its summary. Money is never queued: it is recorded only when the server
// can say that nobody else has just done the same.
import { h } from "../../common/dom.js";
import { newId, outbox } from "../storage.js";
import { ask, connection } from "../../common/server.js";
import { fill, money } from "../../common/words.js";
import { poll } from "../sync.js";
import { whoPaysWhom } from "../words.js";
import { redraw } from "./moving.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

let busy = false;

/** @param {Scorer} scorer what was paid is known only for the sheet that the server has */
const duesOf = ({ match }) => (outbox(match.id).length ? [] : (match.dues ?? []));

/** @param {Scorer} scorer @param {Payout} payout */
export const dueFor = (scorer, { from, to }) =>
  duesOf(scorer).find((due) => due.from === from && due.to === to);

/** @param {Scorer} scorer @param {Due | undefined} due */
export function paidNote({ match }, due) {
  if (!due?.last_payment) return null;
  if (!Number(due.amount)) return h("small", {}, `✓ ${gettext("settled")}`);
  // After a correction that changes the winner, what was paid goes back as well.
  const sentence =
    Number(due.paid) < 0
      ? gettext("%(left)s with the refund of %(paid)s")
      : gettext("%(paid)s paid, %(left)s to go");
  const paid = money(Math.abs(Number(due.paid)), match);
  return h("small.red", {}, fill(sentence, { paid, left: money(due.amount, match) }));
}

/** @param {Scorer} scorer */
export function refundRows(scorer) {
  const { match } = scorer;
  return duesOf(scorer)
    .filter(({ refund }) => refund)
    .map((due) =>
      h(
        "li",
        {},
        h("div", {}, whoPaysWhom(match, due), h("small.red", {}, gettext("refund: too much was paid"))),
        h("span.amount", {}, money(due.amount, match)),
        paidButton(scorer, due),
      ),
    );
}

/** @param {Scorer} scorer @param {Due | undefined} due */
export function paidButton(scorer, due) {
  const { id: match, club, pooled } = scorer.match;
  if (!due || pooled) return null;
  const { from, to, amount, last_payment } = due;
  const disabled = busy || scorer.settling > 0 || connection.down;
  const pay = () => send(scorer, `clubs/${club}/payments`, { id: newId(), from, to, amount, match });
  const undo = () => send(scorer, `payments/${last_payment}/reversal`, {});
  return Number(amount)
    ? h("button.paid", { disabled, onclick: pay }, gettext("Paid"))
    : h("button.paid.quiet", { disabled, onclick: undo }, gettext("Not paid"));
}

/** @param {Scorer} scorer @param {string} path @param {object} body */
async function send(scorer, path, body) {
  [busy, scorer.refused] = [true, undefined];
  redraw();
  const answer = await ask("POST", path, body);
  if (!answer?.ok) {
    const unheard = gettext("The server did not answer. Check this payment when the connection is back.");
    scorer.refused = { code: "payment", detail: answer?.body.detail ?? unheard };
  }
  await poll(scorer.match.id);
  busy = false;
  scorer.settle();
  redraw();
}
