// Django's translation catalogue defines these.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;

// `make lint` writes api.d.ts from the server's own schema.
type Match = import("../../../node_modules/api.d.ts").components["schemas"]["Match"];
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
  | { kind: "write"; number: number; entry_id: string; entry: Entry; replaces?: string }
  | { kind: "strike"; number: number; entry_id: string }
  | { kind: "void" | "restore" }
  | { kind: "start"; club: string; body: object };

/** An action that the server has yet to accept. `key` is where it is stored. */
type Waiting = Action & {
  key: string;
  match: string;
  refusal?: { status: number; code: string; detail: string; matches?: string[] };
  /** The later tournament matches that the organiser has agreed to void. */
  void?: string[];
};

type Mode = "points" | "awards" | "counts" | "claim" | "concede" | "totals";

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
}
