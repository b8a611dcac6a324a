// The hall screen. What does not fit is in pages, which take turns.
import { keepAwake } from "../common/app.js";
import { live, keepLive } from "../common/live.js";
import { showPage } from "./fitting.js";

const TURN_MS = 9000;
let turn = 0;

const address = () => live.querySelector("header")?.dataset.address;
const inTheCode = address();

function showPages() {
  if (address() !== inTheCode) location.reload(); // the laptop has moved to another network
  for (const panel of live.querySelectorAll("[data-pages]")) showPage(panel, turn);
}

setInterval(() => {
  turn += 1;
  showPages();
}, TURN_MS);
addEventListener("resize", showPages);
addEventListener("dblclick", () => document.documentElement.requestFullscreen?.());
document.addEventListener("visibilitychange", () => keepAwake(true));
keepAwake(true);
keepLive(showPages);
