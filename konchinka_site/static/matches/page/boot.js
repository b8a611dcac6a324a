import { given } from "../../common/dom.js";

/**
 * What the server put in the page. One that was kept for use offline has only the refusals.
 * @type {{
 *   refusals: Record<string, string>, now?: string, home?: Home, club?: OwnClub | null,
 *   match?: Match, in_club?: boolean, venue?: {name: string, page: string},
 * }}
 */
export const boot = given("boot");

/** A table's key alone opens none of the club's other pages. @param {Match} match */
export const seesClub = ({ id, role, club }) =>
  Boolean(club) && (role !== "table" || Boolean(boot.in_club && boot.match?.id === id));

/** Where in its tournament the match is played. @param {Match} match */
export const venueOf = ({ id }) => (boot.match?.id === id ? boot.venue : undefined);
