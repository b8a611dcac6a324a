// A match: its sheet above, and below it whatever a person can do next.
import { isPocket } from "../../common/app.js";
import { h } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { sameEvening } from "../evening.js";
import { allMatches, allWaiting } from "../outbox.js";
import { matchPoster, posterButton } from "../posters.js";
import { project } from "../projection.js";
import { refusal } from "../rules.js";
import { note } from "../storage.js";
import { denials } from "../sync.js";
import { venueOf } from "./boot.js";
import { handedOverRows } from "./cash.js";
import { decisionView, questionView, tellTheDesk } from "./decision.js";
import { fit } from "./fit.js";
import { headerView } from "./header.js";
import { awayNotice, keepLinkNotice, linkTo } from "./notices.js";
import { padView } from "./pad.js";
import { refusalView } from "./refusal.js";
import { sheetView } from "./sheet.js";
import { summaryView, voidView } from "./summary.js";
import { takenNotice } from "./taken.js";
import { eveningView } from "./totals.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

let scrolledFor = "";
let scoreOnShow = "";

/** The matches whose total stands under this one's sheet. @param {Match} match */
export const eveningUnder = (match) =>
  match.status === "finished" && !match.tournament ? sameEvening(allMatches(), match) : [];

/** @param {Scorer} scorer */
export function matchView(scorer) {
  const [{ match }, [kind, dock]] = [scorer, dockView(scorer)];
  const region = { tabindex: 0, role: "region", "aria-label": gettext("Score sheet") };
  const { isStacked, isUpright, style } = fit(scorer.sides);
  // A result is not docked, or it would cover the evening's table.
  const isDocked = kind !== "summary" && !isStacked;
  // Each question is a new element, so that it is read from its top.
  const key = [kind, scorer.question?.text, scorer.hold?.item.id].join();
  const classes = [isDocked && "docked", isStacked && "stacked", isUpright && "upright"].filter(Boolean);
  return h(
    ["div.match", ...classes].join("."),
    { key: match.id, style },
    headerView(scorer),
    h(
      "main",
      {},
      h("div.alerts", {}, alerts(scorer)),
      h("div.paper", region, sheetView(scorer), reopenedCashView(scorer)),
      // A stray tap on the pad records nothing, so the pad need not wait for news to be noticed.
      h(
        `section.${kind}.${isDocked ? "dock" : "card"}`,
        { key, inert: scorer.isSettling && kind !== "pad" },
        dock,
      ),
      kind === "summary" &&
        h(
          "div.afterwards",
          {},
          eveningView(eveningUnder(match), { isFolded: true }),
          chatView(match),
          quickGameNotice(match),
        ),
    ),
  );
}

/** The pad has no room for what was handed over before the match was reopened. @param {Scorer} scorer */
function reopenedCashView(scorer) {
  const rows = scorer.match.status === "playing" ? handedOverRows(scorer) : [];
  return rows.length > 0 && h("ul.rows", {}, rows);
}

/** @param {Scorer} scorer */
function alerts(scorer) {
  const { match, hold } = scorer;
  const denied = match.version > 0 && !hold && denials.get(match.id);
  const elsewhere = allWaiting().find((each) => each.match.id !== match.id && project(each).hold);
  return [
    awayNotice(),
    connection.down && connection.why && h("p.notice.error", { role: "alert" }, connection.why),
    scorer.isTimeUp ? timeUpNotice(scorer) : levelNotice(scorer),
    takenNotice(scorer),
    denied && h("p.notice.error", { role: "alert" }, denied, match.tournament && ` ${tellTheDesk()}`),
    elsewhere &&
      h(
        "p.notice",
        { role: "alert" },
        `${gettext("An entry in another match needs your decision.")} `,
        linkTo(elsewhere.match.id, gettext("Open")),
      ),
  ];
}

/** Play goes on past the target only while the leaders are level. @param {Scorer} scorer */
function levelNotice({ match }) {
  const isReached = match.sides.some(({ total, left }) => !left && total >= match.rules.target);
  if (match.status !== "playing" || !isReached) return null;
  return h("p.notice", { role: "status" }, gettext("The leaders are level: play one more deal."));
}

/** @param {Scorer} scorer */
function timeUpNotice(scorer) {
  if (scorer.match.status !== "playing" || scorer.draft.mode === "stop") return null;
  const isLevel = Boolean(refusal({ stop: true }, scorer.score));
  if (scorer.isDueToStop) {
    const text = gettext("Time is up, and the last deal is recorded. Stop the match.");
    return h("p.notice.time-up", { role: "alert" }, text);
  }
  return h(
    "p.notice.time-up",
    { role: "alert" },
    isLevel
      ? gettext("Time is up, and the leaders are level: play one more deal.")
      : gettext("Time is up. Finish the deal in hand, record it, and stop."),
    scorer.mayEdit &&
      !isLevel &&
      !scorer.drafts.edit &&
      h("button", { onclick: () => scorer.switchTo("stop") }, gettext("Stop")),
  );
}

/** @param {Match} match */
function chatView(match) {
  const button = posterButton(
    () => matchPoster(match, venueOf(match)?.name),
    gettext("This sheet, for the chat"),
  );
  return match.status === "finished" && h("p.links", {}, button);
}

/** @param {Match} match */
function quickGameNotice({ status, club }) {
  const own = note("club");
  if (isPocket || connection.down || status !== "finished" || own?.id !== club || !own.unnamed) return null;
  return keepLinkNotice(club);
}

/** @param {Scorer} scorer @returns {[string, import("../../common/dom.js").Child[]]} */
function dockView(scorer) {
  const { match, hold, drafts, question } = scorer;
  if (question) return ["decision", questionView(scorer, question)];
  if (hold && drafts.edit?.mends !== hold.item.id)
    return ["decision", [refusalView(scorer), ...decisionView(scorer, hold)]];
  if (match.status === "void") return ["summary", voidView(scorer)];
  if (match.may_score && (drafts.edit || match.status === "playing")) return ["pad", padView(scorer)];
  if (match.status === "finished") return ["summary", summaryView(scorer)];
  return ["watching", [h("p", {}, gettext("You are watching. To keep score, scan the table's QR code."))]];
}

/**
 * Only when the sheet or the pad changes size, so that someone reading old lines is left alone.
 * @param {Scorer} scorer
 */
export function keepTotalsInView({ match, drafts }) {
  const [paper, names, totals] = [".paper", ".sheet thead", ".now"].map(
    (part) => /** @type {HTMLElement} */ (document.querySelector(part)),
  );
  const layout = [match.id, paper.scrollHeight, paper.clientHeight, drafts.edit?.number].join();
  if (layout === scrolledFor) return;
  scrolledFor = layout;
  const row = paper.querySelector(".editing");
  if (row) return row.scrollIntoView({ block: "end" });
  // What stands below the sheet must not push the totals under the names.
  paper.scrollTop = paper.children.length > 1 ? totals.offsetTop - names.offsetHeight : paper.scrollHeight;
  // With large text the page scrolls too, and Record is far below the totals that it has changed.
  const score = [match.id, match.status, match.deals.length].join();
  if (score === scoreOnShow) return;
  scoreOnShow = score;
  totals.scrollIntoView({ block: "nearest" });
  document.querySelector(".match:not(.stacked) .summary .rows > li")?.scrollIntoView({ block: "nearest" });
}
