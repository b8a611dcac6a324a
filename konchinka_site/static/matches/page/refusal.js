// Why what a person has just tried was not recorded.
import { h } from "../../common/dom.js";
import { fill } from "../../common/words.js";
import { CARDS } from "../rules.js";
import { sideNames } from "../words.js";
import { boot } from "./boot.js";

/** @param {{refused: Refusal | undefined, match: Match}} scorer */
export function refusalView({ refused, match }) {
  if (!refused) return null;
  const count = Math.abs(Number(refused.total) - CARDS);
  const name = sideNames(match)[Number(refused.side)];
  return h("p.notice.error", { role: "alert" }, fill(sentence(refused, count), { ...refused, name, count }));
}

/** @param {Refusal} refused @param {number} count */
function sentence({ code, total, detail }, count) {
  if (detail) return `${detail}`;
  if (code === "no_room")
    return gettext("This phone has no room to store the entry. Free some and try again.");
  if (code !== "cards_total") return boot.refusals[code];
  return Number(total) < CARDS
    ? ngettext(
        "The piles add up to %(total)s: one card is missing.",
        "The piles add up to %(total)s: %(count)s cards are missing.",
        count,
      )
    : ngettext(
        "The piles add up to %(total)s: one card too many.",
        "The piles add up to %(total)s: %(count)s cards too many.",
        count,
      );
}
