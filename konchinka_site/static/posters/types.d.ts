// `scoring/common/posters.py` makes these on the server, and `matches/posters.js` on a phone.
interface PosterPerson {
  name: string;
  colour: number;
}

interface PosterRow {
  place: number;
  /** A player, or two partners. */
  people: PosterPerson[];
  figure: string;
  /** No medal or step of the podium, whatever the place. */
  winless?: boolean;
  /** Shown only if the sender asks for it, as are `debts`. */
  money: string;
}

interface Poster {
  above: string;
  title: string;
  podium: boolean;
  rows: PosterRow[];
  /** What the rows' figures count. */
  measure: string;
  notes: string[];
  debts?: string[];
  /** An announcement has these in place of the rows. */
  facts?: string[];
  /** For the text alone, where it can be tapped. */
  link?: string;
  /** A match's running totals, which the picture has in place of the rows. */
  sheet?: { sides: PosterPerson[][]; totals: number[][]; winner: number | null };
}
