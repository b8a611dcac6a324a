// The second half of a double tap must not land on whatever the first has put under the finger.
// So after a tap on a control that spot is covered for a moment, on this page and on the next.
import { DOUBLE_TAP_MS, h } from "./dom.js";

const RADIUS_PX = 24;
const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio]";
const TOGGLES = "[aria-pressed], label, input";
const LAST_TAP = "konchinka.tap";

/** @typedef {{x: number, y: number, at: number}} Tap */

const shield = h("div", {
  "data-shield": true,
  onmousedown: (event) => event.preventDefault(), // or a field would lose the keyboard
});
let timer = 0;

/** @param {Tap} tap */
function cover({ x, y, at }) {
  const elapsed = Date.now() - at;
  if (elapsed < 0 || elapsed >= DOUBLE_TAP_MS) return;
  shield.style.cssText = `position: fixed; z-index: 99; left: ${x - RADIUS_PX}px; top: ${y - RADIUS_PX}px;
    padding: ${RADIUS_PX}px; margin: 0; border-radius: 50%; touch-action: manipulation`;
  // Nothing outside a modal dialog can lie above it.
  (document.querySelector("dialog[open]") ?? document.documentElement).append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => shield.remove(), DOUBLE_TAP_MS - elapsed);
}

/** @param {EventTarget} target @returns {target is HTMLElement} */
const isControl = (target) =>
  target instanceof HTMLElement && (target.matches(CONTROLS) || Boolean(target.onclick));

/** @param {MouseEvent} event */
function guard(event) {
  const control = event.composedPath().find(isControl);
  const isByKeyboard = event.detail === 0;
  if (!control || isByKeyboard || event.target === shield) return;
  const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
  const [isToggle, label] = [control.matches(TOGGLES), control.textContent];
  if (!isToggle) {
    cover(tap);
    remember(tap);
  }
  // By now the tap has had its effect. A toggle that stays put is left bare, as the pad is tapped fast.
  setTimeout(() => {
    const isStillThere = control.textContent === label && isUnder(tap, control);
    if (!(isToggle && isStillThere)) cover(tap);
  });
}

/** A checkbox and its label count as one. @param {Tap} tap @param {HTMLElement} control */
function isUnder({ x, y }, control) {
  const found = document.elementFromPoint(x, y);
  return control.contains(found) || found?.closest("label")?.control === control;
}

/** @param {Tap} tap */
function remember(tap) {
  try {
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
  } catch {
    // With no room, only this page is guarded.
  }
}

function coverLastPagesTap() {
  const tap = sessionStorage.getItem(LAST_TAP);
  if (tap) cover(JSON.parse(tap));
}

addEventListener("click", guard, { capture: true });
addEventListener("pageshow", coverLastPagesTap); // Back shows a page without running it again
coverLastPagesTap();
document.documentElement.toggleAttribute("data-guarded", true); // until now, 2-frame.css covered it all
