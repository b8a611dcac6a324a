/**
 * What the server put in the page. A page that was kept for use offline has no match.
 * @type {{
 *   match: Match | null, unnamed: boolean, in_club: boolean, refusals: Record<string, string>,
 *   venue?: {name: string, page: string},
 * }}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

/** A table's key alone opens none of the club's other pages. @param {Match} match */
export const seesClub = ({ id, role }) => role !== "table" || (boot.in_club && boot.match?.id === id);

/** Where in its tournament the match is played. @param {Match} match */
export const venueOf = ({ id }) => (boot.match?.id === id ? boot.venue : undefined);
