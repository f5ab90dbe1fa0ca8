// One press is one move, and the keyboard keeps its place.
import { $ } from "./dom.js";

let movedAt = null; // When the last click was made, if it sent a move.
let byKeyboard = false;
let place = 0; // Where in the hand the focus last was.

/** Call this on sending a move. The rest of a double click is then dropped, whatever has come under the pointer. */
export const moved = () => (movedAt = performance.now());

addEventListener("click", (event) => {
  const repeats = event.detail > 1 || (event.pointerType === "touch" && performance.now() - movedAt < 350);
  if (movedAt === null || !repeats) return void (movedAt = null);
  event.stopPropagation();
  event.preventDefault();
}, true);

addEventListener("pointerdown", () => (byKeyboard = false), true);
addEventListener("keydown", (event) => {
  byKeyboard = true;
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, true);

$("hand").addEventListener("focusin", ({ target }) => (place = [...$("hand").children].indexOf(target)));
$("hand").addEventListener("keydown", ({ key, target }) => {
  ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
});

/** Run `draw`. The focus stays on its card or button, or goes to the nearest card if that has gone. */
export function keepingFocus(draw) {
  const { id } = document.activeElement;
  draw();
  if (!byKeyboard || document.activeElement !== document.body) return;
  const cards = $("hand").children;
  const next = (id && $(id)) || cards[Math.min(place, cards.length - 1)] || $("prompt").querySelector("button");
  next?.focus({ preventScroll: true });
}
