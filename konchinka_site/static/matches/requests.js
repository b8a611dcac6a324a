// The API's request for an item of the queue. Pure.

/** @param {string} id the match's @param {Item} item @returns {{method: string, path: string, body?: object}} */
export function requestFor(id, { action, state }) {
  const confirmed = state.tag === "ready" ? state.confirmed : undefined;
  /** @param {string} path @param {Record<string, string | undefined>} [own] */
  const withQuery = (path, own) => {
    const given = Object.entries({ ...own, ...confirmed }).filter(([, value]) => value);
    return given.length ? `${path}?${new URLSearchParams(/** @type {string[][]} */ (given))}` : path;
  };
  if (action.kind === "start")
    return { method: "POST", path: withQuery(`clubs/${action.club}/matches`), body: action.body };
  if (!("number" in action))
    return { method: action.kind === "void" ? "PUT" : "DELETE", path: withQuery(`matches/${id}/void`) };
  const { number, entry_id, played_at } = action;
  const line = number ? `matches/${id}/deals/${number}` : `matches/${id}/result`;
  if (action.kind === "strike") return { method: "DELETE", path: withQuery(line, { entry_id, played_at }) };
  const { replaces, revives, entry } = action;
  return { method: "PUT", path: withQuery(line), body: { entry_id, replaces, revives, played_at, ...entry } };
}
