// The match page. Whatever changes, it is drawn again from what the phone has stored.
import { install, keepAwake } from "../../common/app.js";
import { h, patch } from "../../common/dom.js";
import { outlook } from "../outlook.js";
import { retry } from "../refused.js";
import { keepSheet, outbox, sheets } from "../storage.js";
import { storedMatches } from "../stored.js";
import { connection, keepInSync } from "../sync.js";
import { boot } from "./boot.js";
import { decisionView } from "./decision.js";
import { headerView } from "./header.js";
import { padView } from "./pad.js";
import { sheetView } from "./sheet.js";
import { summaryView, voidView } from "./summary.js";
import { Scorer } from "./scorer.js";

const root = /** @type {HTMLElement} */ (document.getElementById("match"));
/** @type {Scorer | undefined} */
let scorer;
let scrolledFor = "";

/** A match that the server may not know yet is at /sheet#id. */
const idOnShow = () => (location.pathname + location.hash).match(/[0-9a-f-]{36}/)?.[0];

function redraw() {
  const id = idOnShow();
  if (scorer?.match.id !== id) {
    const match = id && outlook(id);
    scorer = match ? new Scorer(match, redraw) : undefined;
  }
  scorer?.refresh();
  patch(root, h("div", {}, scorer ? matchView(scorer) : noMatchView()));
  keepAwake(scorer?.match.status === "playing");
  if (!scorer) return;
  const known = scorer.match.version > 0 && !connection.denied && !connection.down;
  if (known && location.hash) history.replaceState(null, "", `/matches/${id}`);
  keepTotalsInView(scorer);
}

/** @param {Scorer} scorer */
function matchView(scorer) {
  const [kind, dock] = dockView(scorer);
  return h(
    "div",
    {},
    headerView(scorer),
    h(
      "main",
      {},
      h(
        "div.paper",
        { tabindex: 0, role: "region", "aria-label": gettext("Score sheet") },
        sheetView(scorer),
        noticeView(scorer),
      ),
      h(`section.dock.${kind}`, {}, dock),
    ),
  );
}

/** @param {Scorer} scorer */
function noticeView({ match, undecided }) {
  if (connection.denied && match.version > 0 && !undecided)
    return h("p.notice.error", { role: "alert" }, connection.denied);
  if (!boot.unnamed || match.status !== "finished" || connection.down) return null;
  return h(
    "p.notice",
    {},
    `${gettext("Your link is the only way back to your games.")} `,
    h("a", { href: `/clubs/${match.club}/links` }, gettext("Keep my link")),
  );
}

/** @param {Scorer} scorer @returns {[string, import("../../common/dom.js").Child[]]} */
function dockView(scorer) {
  const { match, undecided, drafts } = scorer;
  if (undecided && drafts.edit?.mends !== undecided.key) return ["decision", decisionView(scorer, undecided)];
  if (match.status === "void") return ["summary", voidView(scorer)];
  if (match.may_score && (drafts.edit || match.status === "playing")) return ["pad", padView(scorer)];
  if (match.status === "finished") return ["summary", summaryView(scorer)];
  return ["watching", [h("p", {}, gettext("You are watching. To keep score, scan the table's QR code."))]];
}

function noMatchView() {
  return h(
    "div.page",
    {},
    h("header.bar", {}, h("h1", {}, gettext("Konchinka"))),
    h(
      "main",
      {},
      h("p", {}, gettext("The server is not answering. These matches are stored on this phone.")),
      storedMatches(sheets().map(({ id }) => id)),
      h("a.button", { href: "/" }, gettext("Try again")),
    ),
  );
}

/**
 * Only when the sheet or the pad changes size, so that someone reading old lines is left alone.
 * @param {Scorer} scorer
 */
function keepTotalsInView({ match, drafts }) {
  const paper = /** @type {HTMLElement} */ (root.querySelector(".paper"));
  const layout = [match.id, paper.scrollHeight, paper.clientHeight, drafts.edit?.number].join();
  if (layout === scrolledFor) return;
  scrolledFor = layout;
  const row = paper.querySelector(".editing");
  if (row) row.scrollIntoView({ block: "end" });
  else paper.scrollTop = Math.min(paper.scrollHeight, lastScrollThatShowsTotals(paper));
}

/** A notice below the sheet must not push the totals under the names. @param {HTMLElement} paper */
function lastScrollThatShowsTotals(paper) {
  const [names, totals] = ["thead", ".now"].map(
    (part) => /** @type {HTMLElement} */ (paper.querySelector(part)),
  );
  return paper.querySelector(".notice") ? totals.offsetTop - names.offsetHeight : Infinity;
}

if (boot.match) {
  keepSheet(boot.match);
  // The page opened, so a link that was revoked has been replaced.
  for (const item of outbox(boot.match.id))
    if ([401, 403, 404].includes(item.refusal?.status ?? 0)) retry(item);
}
addEventListener("popstate", redraw);
addEventListener("resize", redraw);
addEventListener("keydown", ({ key }) => key === "Escape" && scorer?.showMenu(false));
document.addEventListener("visibilitychange", redraw);
install();
redraw();
keepInSync(redraw, idOnShow);
