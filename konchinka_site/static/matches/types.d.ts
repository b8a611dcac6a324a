// Django's translation catalogue defines these.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;

// `make lint` writes api.d.ts from the server's own schema.
type Schemas = import("../../../node_modules/api.d.ts").components["schemas"];
type Home = Schemas["Home"];
type OwnClub = NonNullable<Home["club"]>;
type Match = Schemas["Match"];
type Currency = Match["currency"];
type Rules = Match["rules"];
type Deal = Match["deals"][number];
type Line = Pick<Deal, "entry_id" | "entry" | "struck" | "corrected"> & Partial<Deal>;
type Entry = Deal["entry"];
type Counts = NonNullable<Entry["counts"]>;
type Claim = NonNullable<Entry["claim"]>;
type Taken = Exclude<keyof Claim, "side">;
type Payout = NonNullable<Match["payouts"]>[number];
type Due = NonNullable<Match["dues"]>[number];

interface Score {
  rules: Rules;
  totals: number[];
  left: number[];
}
type Refusal = { code: string } & Record<string, string | number>;

// What follows is stored on phones, and every later release must still read it.

type Action =
  | { kind: "write"; number: number; entry_id: string; entry: Entry; replaces?: string; played_at?: string }
  | { kind: "strike"; number: number; entry_id: string; played_at?: string }
  | { kind: "void" | "restore" }
  // With no club yet, the match goes to this browser's own in that currency.
  | { kind: "start"; club: string; currency?: string; body: object };

/** An action that the server has yet to accept. `key` is where it is stored. */
type Waiting = Action & {
  key: string;
  match: string;
  refusal?: { status: number; code: string; detail: string; matches?: string[] };
  /** The later tournament matches that the organiser has agreed to void. */
  void?: string[];
  /** Other phones' lines, any of which may be this same deal. A person must say. */
  rivals?: number[];
  /** False, for a correction that must not bring back a line struck out meanwhile. */
  revives?: boolean;
  /** For a deal that was made to correct a rival: the first line that it has yet to be compared with. */
  was?: number;
};

/** A match as the server last showed it. The pocket site is its own server, and keeps a `history`. */
interface Kept {
  match: Match;
  etag?: string;
  seen: number;
  history?: Action[];
}

interface Drafts {
  next?: Draft;
  edit?: Draft;
  usual?: Mode;
  /** What this phone wrote or struck out, or has been asked about. */
  known?: string[];
}

type Mode = "points" | "awards" | "counts" | "claim" | "concede" | "stop" | "totals";

interface Draft extends Partial<Record<Taken | "side", number | null>> {
  mode: Mode;
  /** Fixed at the first tap, so that a deal that another phone records meanwhile is noticed. */
  number?: number;
  replaces?: string;
  /** The key of the refused entry that this draft mends. */
  mends?: string;
  most_clubs?: number[];
  most_cards?: number[];
  points?: number[];
  clubs?: string[];
  cards?: string[];
  totals?: string[];
  stopped?: boolean;
  left?: number[];
  revives?: boolean;
}
