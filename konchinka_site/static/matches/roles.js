/** On a sheet, a helper may do all that an organiser may. @param {Match} match */
export const isOrganiser = ({ role }) => ["organiser", "helper"].includes(role);

/** @param {Match} match */
export const isMember = (match) => isOrganiser(match) || match.role === "member";
