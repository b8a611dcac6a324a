// Cash at the table: marking a payout as paid, and what was handed over on this sheet. The sheet
// states these facts, and leaves what anybody owes to Settle up. Money is never queued: it is
// recorded only while the server can say that nobody else has just done the same.
import { h } from "../../common/dom.js";
import { avatar } from "../../common/people.js";
import { ask, connection } from "../../common/server.js";
import { copy } from "../../common/sharing.js";
import { fill, money } from "../../common/words.js";
import { newId } from "../ids.js";
import { poll } from "../sync.js";
import { personOf, whoPaysWhom } from "../words.js";
import { icon } from "./icons.js";
import { render } from "./moving.js";
import { payoutInWords } from "./outcome.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

let isSending = false;

/** The id of each payment that got no answer, so that trying again records it once. @type {Map<string, string>} */
const unanswered = new Map();

/** The offer holds only for the sheet that the server has. @param {Scorer} scorer @param {Payout} payout */
function offerFor({ match, queue }, { from, to }) {
  if (queue.length) return undefined;
  return match.dues?.find((due) => due.from === from && due.to === to && Number(due.amount) > 0);
}

/** The one payment of just this payout, as is usual. @param {Match} match @param {Payout} payout */
function paymentOf({ handed_over }, { from, to, amount }) {
  const [first, ...more] = (handed_over ?? []).filter((each) => each.from === from && each.to === to);
  return first?.amount === amount && !more.length ? first : undefined;
}

/** @param {Scorer} scorer @param {Payout} payout @param {string} working */
export function payoutRow(scorer, payout, working) {
  const { match } = scorer;
  const [offer, payment] = [offerFor(scorer, payout), paymentOf(match, payout)];
  const [who, what] = payoutInWords(match, payout);
  return h(
    "li",
    { key: `${payout.from} ${payout.to}` },
    besidePayer(match, payout, [
      `${who} `,
      h(payout.amount ? "b.amount" : "span", {}, what),
      h("small", {}, working),
      payment && handedOverMark(),
    ]),
    payment ? unmarkButton(scorer, payment) : offer && markButton(scorer, offer, payout),
    offer?.pay_to && payToView(offer.pay_to),
    offer?.pay_to_caveat && h("small.red", {}, offer.pay_to_caveat),
  );
}

/** @param {Match} match @param {{from: string}} debt @param {import("../../common/dom.js").Child[]} words */
const besidePayer = (match, { from }, words) =>
  h("div.person", {}, avatar(personOf(match, from)), h("div", {}, words));

const handedOverMark = () => h("small.green", {}, icon("done"), gettext("handed over"));

/** Those payments that no payout's row shows. @param {Scorer} scorer */
export function handedOverRows(scorer) {
  const { match } = scorer;
  const shown = (match.payouts ?? []).map((payout) => paymentOf(match, payout));
  return (match.handed_over ?? [])
    .filter((payment) => !shown.includes(payment))
    .map((payment) =>
      h(
        "li.handed-over",
        { key: payment.id },
        besidePayer(match, payment, [
          `${whoPaysWhom(match, payment)} `,
          h("b.amount", {}, money(payment.amount, match)),
          handedOverMark(),
        ]),
        unmarkButton(scorer, payment),
      ),
    );
}

/** For whoever is about to change the result. @param {Match} match */
export function handedOverInWords(match) {
  const payments = (match.handed_over ?? []).map(
    (payment) => `${whoPaysWhom(match, payment)} ${money(payment.amount, match)}`,
  );
  if (!payments.length) return "";
  const sentence = gettext("Handed over: %(payments)s. That stays on record, and Settle up counts it.");
  return fill(sentence, { payments: payments.join(", ") });
}

/** @param {string} details */
const payToView = (details) =>
  h(
    "p.pay-to",
    {},
    h("bdi", {}, details),
    h("button.quiet", { onclick: ({ target }) => copy(target, details) }, gettext("Copy")),
  );

/** @param {Scorer} scorer @param {Due} offer @param {Payout} payout */
function markButton(scorer, { from, to, amount }, payout) {
  const { match } = scorer;
  const pay = async () => {
    const key = [match.id, from, to, amount].join();
    const id = unanswered.get(key) ?? newId();
    unanswered.set(key, id);
    const body = { id, from, to, amount, match: match.id };
    if (await send(scorer, `clubs/${match.club}/payments`, body)) unanswered.delete(key);
  };
  const label =
    amount === payout.amount
      ? gettext("Mark as paid")
      : fill(gettext("Mark %(amount)s more"), { amount: money(amount, match) });
  return h("button.paid", { disabled: isSending || connection.down, onclick: pay }, label);
}

/** @param {Scorer} scorer @param {HandedOver} payment */
function unmarkButton(scorer, { id }) {
  const onclick = () => send(scorer, `payments/${id}/reversal`, {});
  return h("button.paid.quiet", { disabled: isSending || connection.down, onclick }, gettext("Unmark"));
}

/**
 * Says whether the server answered.
 * @param {Scorer} scorer @param {string} path @param {object} body @param {Record<string, string>} [confirmed]
 */
async function send(scorer, path, body, confirmed) {
  isSending = true;
  scorer.refuse(undefined);
  const answer = await ask("POST", confirmed ? `${path}?${new URLSearchParams(confirmed)}` : path, body);
  await poll(scorer.match.id);
  isSending = false;
  const { detail, repeat_with } = answer?.body ?? {};
  if (repeat_with) {
    const proceed = () => send(scorer, path, body, repeat_with);
    scorer.ask({ text: detail, yes: gettext("Yes, go ahead"), proceed });
  } else if (!answer?.ok) {
    const unheard = gettext("No answer, so this may not be recorded. Check when the connection is back.");
    scorer.refuse({ code: "payment", detail: detail ?? unheard });
  }
  render();
  return Boolean(answer);
}
