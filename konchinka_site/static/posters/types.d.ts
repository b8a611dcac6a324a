// `scoring/common/posters.py` makes these on the server, and `matches/posters.js` on a phone.
interface PosterRow {
  place: number;
  name: string;
  figure: string;
  /** Shown only if the sender asks for it, as are `debts`. */
  money: string;
}

interface Poster {
  above: string;
  title: string;
  podium: boolean;
  rows: PosterRow[];
  notes: string[];
  debts?: string[];
  /** A match's running totals, which the picture has in place of the rows. */
  sheet?: { names: string[]; totals: number[][]; winner: number | null };
}
