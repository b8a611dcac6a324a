// Paying for a match from its summary. Money is never queued: it is recorded only when the server
// can say that nobody else has just done the same.
import { h } from "../../common/dom.js";
import { newId, outbox } from "../storage.js";
import { ask, connection } from "../../common/server.js";
import { copy } from "../../common/sharing.js";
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

/** What the ledger says of a payout. @param {Scorer} scorer @param {Payout} payout */
export function paidNote(scorer, payout) {
  const [{ match }, due] = [scorer, dueFor(scorer, payout)];
  if (!due)
    return (
      Number(payout.amount) > 0 && duesOf(scorer).length > 0 && h("small", {}, `✓ ${gettext("settled")}`)
    );
  if (due.rerouted) return h("small.red", {}, gettext("still to pay: Settle up says to whom"));
  const [left, paid, cost] = [due.amount, due.paid ?? 0, payout.amount].map(Number);
  if (!left) return h("small", {}, nothingLeft(match, due, cost));
  // After a correction that changes the winner, what was paid goes back as well.
  const sentence =
    paid < 0
      ? gettext("%(left)s with the refund of %(paid)s")
      : paid
        ? gettext("%(paid)s paid, %(left)s to go")
        : gettext("%(left)s to pay, after other debts");
  return (
    left !== cost &&
    h("small.red", {}, fill(sentence, { paid: money(Math.abs(paid), match), left: money(left, match) }))
  );
}

/**
 * "Paid" is said only of money that went between these two, for this match.
 * @param {Match} match @param {Due} due @param {number} cost
 */
function nothingLeft(match, { paid: exact, last_payment }, cost) {
  const paid = Number(exact ?? 0);
  if (paid <= 0) return gettext("nothing to pay: set against other debts");
  if (!last_payment) return `✓ ${gettext("covered in the club's settlement")}`;
  if (paid === cost) return `✓ ${gettext("settled")}`;
  const sentence =
    paid < cost
      ? gettext("%(paid)s paid, and the rest set against other debts")
      : gettext("%(paid)s paid; the excess is counted in Settle up");
  return `✓ ${fill(sentence, { paid: money(paid, match) })}`;
}

/** @param {Match} match */
export const isPaid = (match) => Boolean(match.pooled || match.dues?.some((due) => Number(due.paid)));

/** @param {Due | undefined} due */
export const payToView = (due) =>
  due?.pay_to &&
  !due.rerouted &&
  Number(due.amount) > 0 &&
  h(
    "p.pay-to",
    {},
    h("bdi", {}, due.pay_to),
    h("button.quiet", { onclick: ({ target }) => copy(target, due.pay_to ?? "") }, gettext("Copy")),
  );

/** What voiding the match would leave to give back. @param {Match} match */
export const refundsInWords = (match) =>
  (match.dues ?? [])
    .filter(({ paid }) => Number(paid))
    .map(({ from, to, paid }) => {
      const back = Number(paid) > 0 ? { from: to, to: from } : { from, to };
      return `${whoPaysWhom(match, back)} ${money(Math.abs(Number(paid)), match)}`;
    })
    .join(", ");

/** Whatever has passed, or must, between two who have no payout that way. @param {Scorer} scorer */
export function refundRows(scorer) {
  const { match } = scorer;
  const others = duesOf(scorer).filter(
    (due) => !match.payouts?.some(({ from, to }) => due.from === from && due.to === to),
  );
  return others.map((due) =>
    due.refund
      ? h(
          "li",
          {},
          h(
            "div",
            {},
            whoPaysWhom(match, due),
            h("small.red", {}, gettext("refund: too much was paid")),
            payToView(due),
          ),
          h("span.amount", {}, money(due.amount, match)),
          paidButton(scorer, due),
        )
      : h(
          "li",
          {},
          h(
            "div",
            {},
            whoPaysWhom(match, { from: due.to, to: due.from }),
            h("small", {}, `✓ ${gettext("nothing left to refund")}`),
          ),
          paidButton(scorer, due),
        ),
  );
}

/** @param {Scorer} scorer @param {Due | undefined} due @param {Payout} [payout] */
export function paidButton(scorer, due, payout) {
  const { id: match, club, pooled } = scorer.match;
  if (!due) return null;
  if (due.rerouted) return h("a.button.paid", { href: `/clubs/${club}/settle` }, gettext("Whom?"));
  const { from, to, last_payment } = due;
  // Whoever is owed more by the club may still prefer to hand the cash over.
  const amount = Number(due.amount) ? due.amount : !last_payment && !pooled && payout?.amount;
  const disabled = busy || scorer.settling > 0 || connection.down;
  const pay = () => send(scorer, `clubs/${club}/payments`, { id: newId(), from, to, amount, match });
  const undo = () => send(scorer, `payments/${last_payment}/reversal`, {});
  if (amount)
    return h(`button.paid.${Number(due.amount) ? "" : "quiet"}`, { disabled, onclick: pay }, gettext("Paid"));
  return last_payment && h("button.paid.quiet", { disabled, onclick: undo }, gettext("Unmark"));
}

/** @param {Scorer} scorer @param {string} path @param {object} body */
async function send(scorer, path, body) {
  [busy, scorer.refused] = [true, undefined];
  redraw();
  const answer = await ask("POST", path, body);
  if (!answer?.ok) {
    const unheard = gettext("No answer, so this may not be recorded. Check when the connection is back.");
    scorer.refused = { code: "payment", detail: answer?.body.detail ?? unheard };
  }
  await poll(scorer.match.id);
  busy = false;
  scorer.settle();
  redraw();
}
