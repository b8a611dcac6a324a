// The part of a form that states house rules. They are folded behind a line that says what they are.
import { fill } from "../common/words.js";

/** @param {HTMLFormElement} form */
export function describeTerms(form) {
  const unusual = [
    .../** @type {NodeListOf<HTMLSelectElement>} */ (
      form.querySelectorAll("[data-rules] select:not([name=currency])")
    ),
  ]
    .filter((choice) => choice.selectedIndex > 0)
    .map((choice) => `${choice.labels[0].textContent?.trim()}: ${choice.selectedOptions[0].text}`)
    .map((rule) => rule.toLowerCase());
  const target = fill(gettext("to %(target)s"), { target: new FormData(form).get("target") + "" });
  const line = [target, new FormData(form).has("partners") && gettext("partners"), ...unusual];
  /** @type {HTMLElement} */ (form.querySelector("[data-rules] summary small")).textContent = line
    .filter(Boolean)
    .join(", ");
}
