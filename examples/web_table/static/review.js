// A review of the player's own decisions in a hand: the table as it was at each, and what the expert does there.
import { card, pointsBadge } from "./cards.js";
import { send } from "./connection.js";
import { $, el, fill, notify, refill } from "./dom.js";
import { drawFelt } from "./felt.js";
import { locale, t } from "./labels.js";
import { cardsOf } from "./picks.js";

const GRADES = { best: t("Best"), good: t("Good"), inaccuracy: t("Inaccuracy"), mistake: t("Mistake"), blunder: t("Blunder") };
const isMistake = ({ grade }) => !["best", "good"].includes(grade);
let awaited = null; // The number of the hand whose review has been asked for.

export function askForReview(hand) {
  awaited = hand;
  fill($("review-title"), t("Your play in hand {number}", { number: hand }));
  $("review-body").hidden = $("earlier").hidden = $("later").hidden = true;
  if (!$("review").open) $("review").showModal();
  notify(t("The expert is going through your decisions…"));
  send({ type: "review", hand });
}

/** A review that was on its way when the connection dropped has to be asked for again. */
export function resumeReview() {
  if (awaited !== null && $("review").open) askForReview(awaited);
}

function held({ card: code, points }, { view, made, best }) {
  const node = card(code);
  const [isYours, isBest] = [made, best].map(({ action }) => cardsOf(action, view).includes(code));
  node.classList.toggle("dim", view.legal_cards.length > 0 && !view.legal_cards.includes(code));
  node.classList.toggle("made", isYours);
  node.classList.toggle("better", isBest);
  node.append(pointsBadge(points));
  return node;
}

function step(decisions, at, room) {
  const decision = decisions[at];
  const { view, grade, loss, made, best, hand } = decision;
  const go = (index) => () => step(decisions, index, room);
  refill($("decisions"), decisions.map((each, index) =>
    el("button", { className: each.grade, title: GRADES[each.grade], ariaPressed: index === at, onclick: go(index) }, index + 1)));
  const cost = grade !== "best" && t("Points lost, on average: {loss}", { loss: loss.toLocaleString(locale) });
  fill($("verdict"),
    el("p", {}, el("b", { className: grade }, GRADES[grade]), " ", el("small", {}, cost)),
    el("p", { className: grade === "best" ? "better" : "made" }, made.message),
    grade !== "best" && el("p", { className: "better" }, best.message));
  $("review-hand").style.setProperty("--count", hand.length);
  fill($("review-hand"), hand.map((each) => held(each, decision)));
  drawFelt($("review-ring"), { ...room, ...decision }, view.trick);
  const earlier = decisions.findLastIndex((each, index) => index < at && isMistake(each));
  const later = decisions.findIndex((each, index) => index > at && isMistake(each));
  Object.assign($("earlier"), { hidden: false, disabled: earlier < 0, onclick: go(earlier) });
  Object.assign($("later"), { hidden: false, disabled: later < 0, onclick: go(later) });
}

export function showReview({ hand, decisions }, { players, partners }) {
  if (hand !== awaited || !$("review").open) return;
  awaited = null;
  if (decisions.length === 0) return notify(t("You had nothing to decide in this hand."));
  notify(t("Mistakes: {count} of {all} decisions, judged by what you knew.", { count: decisions.filter(isMistake).length, all: decisions.length }));
  $("review-body").hidden = false;
  fill($("decisions"));
  const room = { players: players.map((player) => ({ ...player, online: true })), partners, covered: [] };
  step(decisions, Math.max(0, decisions.findIndex(isMistake)), room);
}
