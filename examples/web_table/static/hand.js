// The player's cards. `table` is what table.js offers.
import { card, pointsBadge } from "./cards.js";
import { $, el, notify, refill } from "./dom.js";
import { keepingFocus } from "./input.js";
import { t } from "./labels.js";
import { lastDrawn } from "./log.js";
import { isPicking, pickFrom, picked, raise, raisedCard, recipientOf, resetPicks, togglePick } from "./picks.js";
import { prompt, say } from "./prompt.js";

/** Where a finger could slip on to the next card, one tap raises a card and a second plays it. */
const cramped = matchMedia("(pointer: coarse), (max-width: 600px)");

function click(code, table) {
  const { view, hand } = table.frame;
  const { reason } = hand.find((held) => held.card === code);
  if (table.interlude) return;
  if (reason) return notify(reason); // A touch screen has no tooltips.
  if (isPicking(view)) {
    if (!togglePick(code)) notify(t("You have picked enough. Put a card back first."));
  } else if (cramped.matches && raisedCard() !== code) {
    raise(code);
  } else {
    return table.act({ type: "play", seat: view.seat, card: code });
  }
  drawHand(table);
}

function held({ card: code, points, reason }, table) {
  const { frame: { view, players }, interlude } = table;
  const node = Object.assign(card(code, "button"), { id: `card-${code}`, onclick: () => click(code, table) });
  const bright = view.legal_cards.length > 0 || view.phase === "exposing" ? view.legal_cards : view.could_follow;
  const marks = [
    view.tricks.length === 0 && view.received.includes(code) && ["received", t("You received")],
    view.phase === "burying" && view.picked_up?.includes(code) && ["picked-up", t("You picked up")],
    lastDrawn(view.seat).includes(code) && ["drawn", t("You drew")],
    view.exposed?.[view.seat].includes(code) && ["exposed", t("Exposed from your hand")],
  ].filter(Boolean);
  const labels = marks.map(([, label]) => label);
  node.classList.add(...marks.map(([className]) => className));
  node.classList.toggle("dim", !interlude && bright.length > 0 && !bright.includes(code));
  node.classList.toggle("raised", raisedCard() === code);
  node.ariaLabel = [node.ariaLabel, ...labels].join(", ");
  node.ariaDisabled = Boolean(interlude || reason);
  node.title = reason ?? labels.join(", ");
  if (isPicking(view)) node.ariaPressed = picked().includes(code);
  const isAddressed = view.phase === "passing" && view.passing.kind === "scatter" && picked().includes(code);
  node.append(isAddressed ? el("small", {}, players[recipientOf(code, table.frame)].name) : pointsBadge(points));
  return node;
}

/** During an `interlude`, its sentence is shown in place of the prompt, and no card can be played. */
export function drawHand(table) {
  const { frame, interlude } = table;
  resetPicks(frame);
  keepingFocus(() => {
    $("hand").style.setProperty("--count", frame.hand.length);
    $("hand").hidden = frame.view.seat === null;
    refill($("hand"), frame.hand.map((each) => held(each, table)));
    refill($("prompt"), interlude ? say(interlude) : prompt(frame, table));
  });
}

/** Picks the cards, or points at the card or the answer. The player still makes the move. */
export function showHint(table, { action, message }) {
  pickFrom(action, table.frame.view);
  drawHand(table);
  if (action.card) $(`card-${action.card}`)?.focus({ preventScroll: true });
  if ($("options")) $("options").value = action.option;
  notify(message);
}
