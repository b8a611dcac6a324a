// Check-in follows the other desks. Its count is in the dock, outside the part that is kept live.
import { keepLive, live } from "../common/live.js";

keepLive(() => {
  const count = live.querySelector("[data-here]")?.getAttribute("data-here") ?? "";
  document.getElementById("here")?.replaceChildren(count);
});
