// Where the seats go around the felt, and how large they can be, for any number of seats and any screen.

// In ems, as in felt.css. A place is a name plate with its cards, either above one another or side by side.
const UPRIGHT = { width: 7.9, height: 9.2 };
const FLAT = { width: 12.7, height: 5.1 };
const LARGEST = 19;
const COMFORTABLE = 9;
const MOST_SPARE = 3;

function plan(count, perSide, flat, width, height) {
  const rest = count - 2 * perSide;
  const half = Math.ceil(rest / 2);
  const bottom = half % 2 ? half : half - 1; // Odd, so that the viewer is in the middle.
  const top = rest - bottom;
  const place = flat ? FLAT : UPRIGHT;
  const across = Math.max(Math.max(top, bottom) * place.width, perSide && 2 * FLAT.width);
  const down = (top ? 2 : 1) * place.height + perSide * FLAT.height;
  const size = Math.min(LARGEST, width / across, height / down);
  const spare = Math.min(MOST_SPARE, (width / size - across) / Math.max(top, bottom, 2));
  return { perSide, top, bottom, flat, size, spare };
}

/** The seats of each edge from its left or top, the font size at which they fit, and how much wider a name may be. */
export function seating(count, viewer, width, height) {
  const perSides = [...Array(Math.ceil(count / 2)).keys()];
  perSides.sort((a, b) => Math.abs(a - (count - 1) / 4) - Math.abs(b - (count - 1) / 4));
  const plans = [false, true].flatMap((flat) => perSides.map((perSide) => plan(count, perSide, flat, width, height)));
  // The first is the most like a real table. Another has to be clearly larger, so that seats seldom change places.
  const beats = (next, best) => next.size > best.size * (best.size < COMFORTABLE ? 1.08 : 1.5);
  const { perSide, top, bottom, ...look } = plans.reduce((best, next) => (beats(next, best) ? next : best));
  // Seats run clockwise, from the right end of the bottom edge.
  const seats = [...Array(count).keys()].map((offset) => (viewer + offset - (bottom - 1) / 2 + count) % count);
  const take = (length) => seats.splice(0, length);
  const edges = { bottom: take(bottom).reverse(), left: take(perSide).reverse(), top: take(top), right: take(perSide) };
  return { edges, ...look };
}
