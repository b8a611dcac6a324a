// A match: its sheet above, and below it whatever a person can do next.
import { isPocket } from "../../common/app.js";
import { h } from "../../common/dom.js";
import { connection } from "../../common/server.js";
import { eveningView, sameEvening } from "../evening.js";
import { isHeld } from "../outlook.js";
import { matchPoster, posterButton } from "../posters.js";
import { refusal } from "../rules.js";
import { note, outbox } from "../storage.js";
import { allMatches } from "../stored.js";
import { denials } from "../sync.js";
import { venueOf } from "./boot.js";
import { decisionView, doubtView, tellTheDesk } from "./decision.js";
import { headerView } from "./header.js";
import { linkTo, stayNotice } from "./notices.js";
import { padView } from "./pad.js";
import { sheetView } from "./sheet.js";
import { summaryView, voidView } from "./summary.js";

/** @typedef {import("./scorer.js").Scorer} Scorer */

let scrolledFor = "";
const shown = { scorer: /** @type {Scorer | null} */ (null), kind: "", isNew: false };

/** @param {Scorer} scorer */
export function matchView(scorer) {
  const [{ match }, [kind, dock]] = [scorer, dockView(scorer)];
  const evening =
    match.status === "finished" && !match.tournament && eveningView(sameEvening(allMatches(), match), true);
  const region = { tabindex: 0, role: "region", "aria-label": gettext("Score sheet") };
  return h(
    "div.match",
    {},
    headerView(scorer),
    h(
      "main",
      {},
      h("div.alerts", {}, alerts(scorer)),
      h("div.paper", region, sheetView(scorer), chatView(match), evening, keepLinkNotice(match)),
      h(`section.dock.${kind}`, { inert: hasJustChanged(scorer, kind) }, dock),
    ),
  );
}

/** A second tap must not land on whatever took the first one's place. @param {Scorer} scorer @param {string} kind */
function hasJustChanged(scorer, kind) {
  const isNew = shown.scorer === scorer && (shown.kind !== kind || shown.isNew) && scorer.settling > 0;
  Object.assign(shown, { scorer, kind, isNew });
  return isNew;
}

/** @param {Scorer} scorer */
function alerts(scorer) {
  const { match, undecided } = scorer;
  const denied = match.version > 0 && !undecided && denials.get(match.id);
  const elsewhere = outbox().find((item) => item.match !== match.id && isHeld(item));
  return [
    stayNotice(),
    connection.down && connection.why && h("p.notice.error", { role: "alert" }, connection.why),
    timeUpNotice(scorer),
    denied && h("p.notice.error", { role: "alert" }, denied, match.tournament && ` ${tellTheDesk()}`),
    elsewhere &&
      h(
        "p.notice",
        { role: "alert" },
        `${gettext("An entry in another match needs your decision.")} `,
        linkTo(elsewhere.match, gettext("Open")),
      ),
  ];
}

/** @param {Scorer} scorer */
function timeUpNotice(scorer) {
  if (!scorer.isTimeUp || scorer.match.status !== "playing" || scorer.draft.mode === "stop") return null;
  const isLevel = Boolean(refusal({ stop: true }, scorer.score));
  return h(
    "p.notice.time-up",
    { role: "alert" },
    isLevel
      ? gettext("Time is up, and the leaders are level: play one more deal.")
      : gettext("Time is up. Finish the deal in hand, record it, and stop."),
    scorer.mayEdit &&
      !isLevel &&
      !scorer.drafts.edit &&
      h("button", { disabled: scorer.settling > 0, onclick: () => scorer.switchTo("stop") }, gettext("Stop")),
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
function keepLinkNotice({ status, club }) {
  const own = note("club");
  if (isPocket || connection.down || status !== "finished" || own?.id !== club || !own.unnamed) return null;
  return h(
    "p.notice",
    {},
    `${gettext("Your link is the only way back to your games.")} `,
    h("a", { href: `/clubs/${club}/links?show=own` }, gettext("Keep my link")),
  );
}

/** @param {Scorer} scorer @returns {[string, import("../../common/dom.js").Child[]]} */
function dockView(scorer) {
  const { match, undecided, drafts, doubt } = scorer;
  if (undecided && drafts.edit?.mends !== undecided.key) return ["decision", decisionView(scorer, undecided)];
  if (doubt) return ["decision", doubtView(scorer, doubt)];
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
}
