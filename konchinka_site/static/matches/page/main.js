// The page that needs no server. Whatever changes, it is rendered again from what the phone has stored.
import "../../common/taps.js";
import { install, isPocket, keepAwake } from "../../common/app.js";
import { keepTicking, setClock } from "../../common/clock.js";
import { h, patch } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { dismissMessages } from "../../common/sharing.js";
import { isAboutToBegin } from "../../evening/room.js";
import { follow, keepInStep } from "../../evening/tonight.js";
import { watchLanguage } from "../language.js";
import { allMatches, hear, stored } from "../outbox.js";
import { keepNote } from "../storage.js";
import { denials, fetchHome, home, keepHome, keepInSync, nudge, poll } from "../sync.js";
import { boot } from "./boot.js";
import { closeMenu } from "./header.js";
import { renderHome } from "./home.js";
import { eveningUnder, keepTotalsInView, matchView } from "./match.js";
import { guardLinks, viewOnShow } from "./moving.js";
import { carryView, pageView, parcelView, pastView } from "./past.js";
import { Scorer } from "./scorer.js";
import { fillStart } from "./start.js";
import { refreshEvening, tonightAmong } from "./totals.js";

const [root, homePage] = ["view", "home"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
const isMatch = (/** @type {string} */ view) => /^[0-9a-f-]{36}$/.test(view);

/** @type {Scorer | undefined} */
let scorer;

function render() {
  const view = viewOnShow();
  if (scorer?.match.id !== view) {
    const kept = isMatch(view) && stored(view);
    scorer = kept ? new Scorer(kept) : undefined;
  }
  scorer?.refresh();
  if (!view && homePage.hidden) fillStart(allMatches());
  [root.hidden, homePage.hidden] = [!view, Boolean(view)];
  patch(root, h("div", {}, view && (scorer ? matchView(scorer) : otherView(view))));
  if (!view) renderHome();
  keepAwake(scorer?.match.status === "playing");
  followEvening();
  // Until the first deal, another table may yet take one of this one's players.
  const isChoosing = !scorer || scorer.match.status !== "playing" || isAboutToBegin(scorer.match);
  follow(scorer?.match.tournament ? null : { view, isChoosing });
  if (!scorer) return;
  const isKnown = !isPocket && scorer.match.version > 0 && !denials.get(view) && !connection.down;
  if (isKnown && location.hash) history.replaceState(null, "", `/matches/${view}`);
  keepTotalsInView(scorer);
}

/** News of the match on show may be news of the club's money or names, and so of the others. */
function followEvening() {
  const view = viewOnShow();
  const evening = scorer ? eveningUnder(scorer.match) : tonightAmong(allMatches());
  const others = evening.length > 1 ? evening.filter(({ id }) => id !== view) : [];
  if (others.length) refreshEvening(others, [view, scorer?.stored.etag, connection.down].join());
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
if (boot.match) hear(boot.match);
guardLinks();
for (const event of ["render", "popstate", "resize"]) addEventListener(event, render);
addEventListener("popstate", nudge);
addEventListener("popstate", dismissMessages);
addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
addEventListener("pointerup", () => keepAwake(scorer?.match.status === "playing"));
document.addEventListener("visibilitychange", render);
watchLanguage();
setInterval(() => (scorer?.match.ends_at ? render() : followEvening()), 1000);
keepTicking();
install();
render();
keepInSync(render, watch);
keepInStep(render);
