// Matches packed for a club to take in. `scoring/carrying/parcels.py` reads this.
import { actionsOf } from "../matches/outbox.js";

/** @param {Match[]} matches the latest first */
export function parcelOf(matches) {
  const packed_at = new Date().toISOString();
  return JSON.stringify({ konchinka_parcel: 1, packed_at, matches: matches.map(packed).reverse() });
}

/** @param {Match} match */
function packed({ id, players, first_dealer, rules, stake, currency, started_at, status }) {
  const actions = actionsOf(id);
  const { follows } = /** @type {{follows?: string}} */ (
    actions.find((each) => each.kind === "start")?.body ?? {}
  );
  const entries = actions.flatMap((action) => {
    if (!("number" in action)) return [];
    const { kind, number, entry_id, played_at } = action;
    return {
      kind,
      number,
      entry_id,
      played_at,
      ...(kind === "write" && { entry: action.entry, replaces: action.replaces }),
    };
  });
  return {
    id,
    seats: players,
    first_dealer,
    rules,
    stake,
    currency: currency.code,
    started_at,
    follows,
    void: status === "void",
    entries,
  };
}

/** What follows the # of a link. It is never sent to the host of that link. @param {string} parcel */
export async function inALink(parcel) {
  const packed = new Blob([parcel]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#parcel=${text.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}`;
}
