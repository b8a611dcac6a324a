// A new tournament's form outlives a reload, or a network that failed while it was being sent.
// A new visit starts afresh: what was typed and abandoned may be folded out of sight.
const KEY = `konchinka.setup.${document.body.dataset.club}`;
const OWN = ["csrfmiddlewaretoken", "id", "seen"];

/**
 * Only until the club has another tournament, which is how sending it is known to have worked.
 * @param {HTMLFormElement} form @returns {boolean} whether anything was put back
 */
export function keepTyped(form) {
  const after = form.dataset.after;
  if (after === undefined) return false;
  const inputs = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))].filter(
    ({ name }) => !OWN.includes(name),
  );
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "reload" && visit?.type !== "back_forward") sessionStorage.removeItem(KEY);
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  const isOurs =
    kept?.after === after && kept.values.length === inputs.length && !form.querySelector("[role=alert]");
  if (isOurs) inputs.forEach((input, at) => Object.assign(input, kept.values[at]));
  form.addEventListener("input", () => {
    const values = inputs.map(({ type, value, checked }) =>
      /radio|checkbox/.test(type) ? { checked } : { value },
    );
    sessionStorage.setItem(KEY, JSON.stringify({ after, values }));
  });
  return isOurs;
}
