// The player's cards. `table` is what table.js offers.
import { card } from "./cards.js";
import { $, el, refill, toast } from "./dom.js";
import { keepingFocus } from "./input.js";
import { isPicking, pickFrom, picked, recipientOf, resetPicks, togglePick } from "./picks.js";
import { prompt, say } from "./prompt.js";

let hinted = null;

function click(code, table) {
  const { view, hand } = table.frame;
  const { reason } = hand.find((held) => held.card === code);
  if (table.news) return;
  if (reason) return toast(reason); // A touch screen has no tooltips.
  if (!isPicking(view)) return table.act({ type: "play", seat: view.seat, card: code });
  if (!togglePick(code)) toast("You have picked enough. Put a card back first.");
  drawHand(table);
}

function held({ card: code, points, reason }, table) {
  const { frame: { view, players }, news } = table;
  const node = Object.assign(card(code, "button"), { id: `card-${code}`, onclick: () => click(code, table) });
  const bright = view.legal_cards.length > 0 || view.phase === "exposing" ? view.legal_cards : view.could_follow;
  const marks = [
    view.tricks.length === 0 && view.received.includes(code) && "received",
    view.drawn.at(-1) === code && "drawn",
    view.exposed?.[view.seat].includes(code) && "exposed",
  ].filter(Boolean);
  node.classList.add(...marks);
  node.classList.toggle("dim", !news && bright.length > 0 && !bright.includes(code));
  node.classList.toggle("hinted", hinted?.card === code);
  node.ariaLabel = [node.ariaLabel, ...marks].join(", ");
  node.ariaDisabled = Boolean(news || reason);
  node.title = reason ?? marks.join(", ");
  if (isPicking(view)) node.ariaPressed = picked().includes(code);
  if (view.phase === "passing" && view.passing.kind === "scatter" && picked().includes(code)) {
    node.append(el("small", {}, players[recipientOf(code, table.frame)].name));
  } else if (points !== 0) {
    node.append(el("span", { className: "points" }, points));
  }
  return node;
}

/** While the table has `news`, that is shown in place of the prompt, and no card can be played. */
export function drawHand(table) {
  const { frame, news } = table;
  resetPicks(frame);
  if (hinted?.decision !== frame.decision) hinted = null;
  keepingFocus(() => {
    $("hand").style.setProperty("--count", frame.hand.length);
    $("hand").hidden = frame.view.seat === null;
    refill($("hand"), frame.hand.map((each) => held(each, table)));
    refill($("prompt"), news ? say(news) : prompt(frame, table));
  });
}

/** Picks the cards, or points at the card or the answer. The player still makes the move. */
export function showHint(table, { action, decision, message }) {
  hinted = { card: action.card, decision };
  pickFrom(action, table.frame.view);
  drawHand(table);
  if (action.card) $(`card-${action.card}`)?.focus({ preventScroll: true });
  if ($("options")) $("options").value = action.option;
  toast(message);
}
