// The page that needs no server. Whatever changes, it is drawn again from what the phone has stored.
import { install, isPocket, keepAwake } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { connection, setClock } from "../../common/server.js";
import { rememberLanguage } from "../language.js";
import { outlook } from "../outlook.js";
import { accept } from "../restored.js";
import { keepNote, outbox } from "../storage.js";
import { allMatches } from "../stored.js";
import { denials, fetchHome, home, keepHome, keepInSync, nudge, poll, sendAgainIfLetIn } from "../sync.js";
import { boot } from "./boot.js";
import { drawHome } from "./home.js";
import { keepTotalsInView, matchView } from "./match.js";
import { guardLinks, viewOnShow } from "./moving.js";
import { carryView, pageView, parcelView, pastView } from "./past.js";
import { Scorer } from "./scorer.js";
import { fillStart } from "./start.js";

const [root, homePage] = ["view", "home"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const isMatch = (/** @type {string} */ view) => /^[0-9a-f-]{36}$/.test(view);

/** @type {Scorer | undefined} */
let scorer;

function redraw() {
  const view = viewOnShow();
  if (scorer?.match.id !== view) {
    const match = isMatch(view) && outlook(view);
    scorer = match ? new Scorer(match) : undefined;
  }
  scorer?.refresh();
  if (!view && homePage.hidden) fillStart(allMatches());
  [root.hidden, homePage.hidden] = [!view, Boolean(view)];
  patch(root, h("div", {}, view && (scorer ? matchView(scorer) : otherView(view))));
  if (!view) drawHome();
  keepAwake(scorer?.match.status === "playing");
  if (!scorer) return;
  const isKnown = !isPocket && scorer.match.version > 0 && !denials.get(view) && !connection.down;
  if (isKnown && location.hash) history.replaceState(null, "", `/matches/${view}`);
  keepTotalsInView(scorer);
}

/** @param {string} view */
function otherView(view) {
  if (view === "past") return pastView();
  if (view === "carry") return carryView();
  if (view.startsWith("parcel=")) return parcelView();
  return pageView(
    gettext("Konchinka"),
    h("p.empty", {}, denials.get(view) || gettext("This match is not on this phone.")),
  );
}

/** @type {import("../sync.js").Look} */
async function watch(how) {
  const view = viewOnShow();
  if (!isMatch(view))
    return (!connection.down && home.matches) || (await fetchHome()) ? "answered" : "unheard";
  home.matches = undefined; // it will have to be asked again
  return poll(view, connection.down ? { signal: how.signal } : how);
}

setClock(boot.now);
if (boot.home) keepHome(boot.home);
if (boot.club) keepNote("club", boot.club);
if (boot.match) accept(boot.match);
for (const { match, ...item } of outbox()) {
  if (match === boot.match?.id || (item.kind === "start" && item.club === boot.home?.club?.id))
    sendAgainIfLetIn(match);
}
guardLinks();
for (const event of ["redraw", "popstate", "resize"]) addEventListener(event, redraw);
addEventListener("popstate", nudge);
addEventListener("keydown", ({ key }) => key === "Escape" && scorer?.showMenu(false));
addEventListener("pointerup", () => keepAwake(scorer?.match.status === "playing"));
document.addEventListener("visibilitychange", redraw);
rememberLanguage();
setInterval(() => scorer?.match.ends_at && redraw(), 1000);
install();
redraw();
keepInSync(redraw, watch);
