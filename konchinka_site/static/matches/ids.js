/** `crypto.randomUUID` is withheld over plain http. */
export function newId() {
  const digits = [...crypto.getRandomValues(new Uint8Array(32))];
  return "xxxxxxxx-xxxx-4xxx-axxx-xxxxxxxxxxxx".replace(/x/g, () => ((digits.pop() ?? 0) % 16).toString(16));
}

/**
 * The id of a rematch, or of a deal that is moved down. Every phone comes to the same one, so that
 * two who do the same make one. It must never change. There is no `crypto.subtle` over plain http,
 * hence a linear congruence.
 * @param {string} id
 */
export function nextId(id) {
  const next = BigInt(`0x${id.replace(/-/g, "")}`) * 0x9e3779b97f4a7c15f39cc0605cedc835n + 1n;
  const digits = BigInt.asUintN(128, next).toString(16).padStart(32, "0");
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-8$3-a$4-");
}

/** As `nextId`, for a rematch that `text` tells from any other. @param {string} id @param {string} text */
export function derivedId(id, text) {
  let mixed = BigInt(`0x${id.replace(/-/g, "")}`);
  for (const letter of text) {
    const code = BigInt(letter.codePointAt(0) ?? 0);
    mixed = BigInt.asUintN(128, (mixed ^ code) * 0x1000000000000000000013bn);
  }
  return nextId(mixed.toString(16));
}
