/**
 * What the server put in the page. A page that was kept for use offline has no match.
 * @type {{match: Match | null, unnamed: boolean, refusals: Record<string, string>}}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");
