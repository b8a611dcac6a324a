// Django's translation catalogue defines these.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;

interface Rules {
  target: number;
  partners: boolean;
  cards_tie: "nobody" | "split";
  early_finish: "any_lead" | "count_out" | "off";
  court_cards: string;
}

interface Holders {
  ten_of_diamonds: number;
  two_of_clubs: number;
}
interface Awards extends Holders {
  most_clubs: number[];
  most_cards: number[];
}
interface Counts extends Holders {
  clubs: number[];
  cards: number[];
}
type Taken = "ten_of_diamonds" | "two_of_clubs" | "seven_of_clubs" | "seven_clubs";
type Claim = Record<Taken, number | null> & { side: number };

/** Exactly one of these. `totals` are from paper, and go on line 0. */
interface Entry {
  awards?: Awards;
  counts?: Counts;
  points?: number[];
  claim?: Claim;
  concede?: number;
  totals?: number[];
}

interface Score {
  rules: Rules;
  totals: number[];
  left: number[];
}
type Refusal = { code: string } & Record<string, string | number>;

interface Line {
  entry_id: string;
  entry: Entry;
  struck: boolean;
  corrected: boolean;
}
interface Deal extends Line {
  number: number;
  points: number[];
  totals: number[];
  counted: boolean;
}
interface Payout {
  from: string;
  to: string;
  points: number;
  amount: string | null;
}

/** `amount` is what is still to pay. */
interface Due {
  from: string;
  to: string;
  amount: string;
  paid: string;
  last_payment?: string;
  refund?: boolean;
}

/** As the API gives it. */
interface Match {
  id: string;
  club: string;
  tournament: string | null;
  version: number;
  status: "playing" | "finished" | "void";
  started_at: string;
  rules: Rules;
  stake: { kind: "none" | "per_point" | "flat"; amount: string | null } | null;
  currency: { code: string; sign: string; decimals: number };
  players: { id: string; name: string }[];
  sides: { players: string[]; total: number; left: boolean }[];
  first_dealer: number;
  dealer: string | null;
  leader: string | null;
  winner: number | null;
  deals: Deal[];
  result: { entry_id: string; totals: number[]; struck: boolean; corrected: boolean } | null;
  payouts: Payout[] | null;
  dues: Due[] | null;
  pooled: boolean;
  next_match: string | null;
  role: "organiser" | "member" | "table" | "viewer";
  may_score: boolean;
  table_key: string | null;
}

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
