// Django's translation catalogue defines these.
declare function gettext(text: string): string;
declare function ngettext(one: string, many: string, count: number): string;

// `make lint` writes api.d.ts from the server's own schema.
type Schemas = import("../../../node_modules/api.d.ts").components["schemas"];
type Home = Schemas["Home"];
type OwnClub = NonNullable<Home["club"]>;
/** A match that no club has yet has no time zone. */
type Match = Omit<Schemas["Match"], "utc_offset"> & { utc_offset: number | null };
type Currency = Match["currency"];
type Rules = Match["rules"];
type Deal = Match["deals"][number];
type Line = Pick<Deal, "entry_id" | "entry" | "struck" | "corrected"> & Partial<Deal>;
/** By number. Totals from paper are line 0. */
type Lines = (Line | undefined)[];
type Entry = Deal["entry"];
type Counts = NonNullable<Entry["counts"]>;
type Claim = NonNullable<Entry["claim"]>;
type Taken = Exclude<keyof Claim, "side">;
type Payout = NonNullable<Match["payouts"]>[number];
type Due = NonNullable<Match["dues"]>[number];
type HandedOver = NonNullable<Match["handed_over"]>[number];
type Terms = Pick<
  Match,
  "club" | "role" | "players" | "rules" | "stake" | "currency" | "utc_offset" | "first_dealer"
>;

interface Score {
  rules: Rules;
  totals: number[];
  left: number[];
}
type Refusal = { code: string } & Record<string, string | number>;

/** The body of the API's refusal. With `repeat_with` it is a question. */
interface Problem {
  code: string;
  detail: string;
  match?: Match;
  repeat_with?: Record<string, string>;
  take_back?: string;
}

/** Why an item waits for a person: what the server said of it, or what the sheet now shows. */
type Hold = { item: Item } & (
  | Exclude<State, { tag: "ready" }>
  // Another phone's line may be this same deal.
  | { tag: "duplicate"; line: Line & { number: number } }
  // The match was over before this deal arrived.
  | { tag: "late" }
);

type Answer =
  // To a duplicate. "mine" also answers a correction that clashes with another phone's.
  | { is: "same" | "another" | "mine" }
  // To a late deal, to the server's question, and to an entry that the rules refuse.
  | { is: "before" }
  | { is: "yes" }
  | { is: "mended"; entry: Entry };

type QueueEvent =
  // What a person does. `line` is the `entry_id` of what they were shown beside the item.
  | { type: "recorded"; id: string; action: Action; now: number; begun?: number }
  | { type: "answered"; id: string; line?: string; answer: Answer }
  | { type: "retried"; ids: string[] }
  | { type: "discarded"; ids: string[] }
  | { type: "rematched"; next: string }
  // What the server says. `askedAt` is the version that the phone had when it asked.
  | { type: "heard"; match: Match; etag?: string; askedAt?: number }
  | { type: "accepted"; item: Item; match: Match }
  | { type: "refused"; item: Item; status: number; problem: Problem }
  | { type: "clubFound"; club: string }
  // It has the club but not the match; and a link that it turned away works again.
  | { type: "missing" }
  | { type: "admitted" };
type EventOf<Type> = Extract<QueueEvent, { type: Type }>;

// What follows is stored on phones. To change it, add a step to `upgrade.js`.

/** Under `match.ID`. */
interface Stored {
  /** The server's last word. Until it has said one, `version` is 0. */
  match: Match;
  etag?: string;
  seen: number;
  queue: Item[];
  /** The revisions of lines that this phone wrote, struck out or has been asked about. */
  known: string[];
  /** All that was accepted, on the pocket site, which is its own server. */
  history?: Action[];
}

/** An action that the server has yet to accept. */
interface Item {
  id: string;
  action: Action;
  state: State;
  /** Only a deal has these: the server's lines that are known to be other deals. */
  differsFrom?: number[];
}

type State =
  // `confirmed` holds the query parameters that a person has said yes to.
  | { tag: "ready"; confirmed?: Record<string, string> }
  | { tag: "asked"; code: string; detail: string; repeat_with: Record<string, string>; take_back?: string }
  | { tag: "refused"; status: number; code: string; detail: string }
  // The phone's link does not allow it.
  | { tag: "denied"; detail: string }
  // The server once had it, and has since been restored from a copy.
  | { tag: "lost" };

interface Write {
  kind: "write";
  number: number;
  entry_id: string;
  entry: Entry;
  replaces?: string;
  /** The line that it replaces was struck out, and is to come back. */
  revives?: boolean;
  played_at?: string;
}

interface Strike {
  kind: "strike";
  number: number;
  entry_id: string;
  played_at?: string;
}

type Action =
  | Write
  | Strike
  | { kind: "void" | "restore" }
  // With no club yet, the match goes to this browser's own in that currency.
  | { kind: "start"; club: string; currency?: string; body: object };

/** Under `draft.ID`. */
interface Drafts {
  next?: Draft;
  edit?: Draft;
  usual?: Mode;
}

type Mode = "points" | "awards" | "counts" | "claim" | "concede" | "stop" | "totals";

interface Draft extends Partial<Record<Taken | "side", number | null>> {
  mode: Mode;
  /** Fixed at the first tap, so that a deal that another phone records meanwhile is noticed. */
  number?: number;
  replaces?: string;
  /** The id of the refused item that this draft mends. */
  mends?: string;
  most_clubs?: number[];
  most_cards?: number[];
  points?: number[];
  clubs?: string[];
  cards?: string[];
  totals?: string[];
  stopped?: boolean;
  left?: number[];
  date?: string;
  revives?: boolean;
}
