// What lies on the table: each seat's name plate, and the cards that it has played to the trick.
import { playedCard, smallCards } from "./cards.js";
import { capitalised, el, fill, nameTag, signed } from "./dom.js";
import { t } from "./labels.js";
import { seating } from "./seating.js";

const QUESTIONS = { bid: t("Bid"), suit: t("Suit") };
const drawn = new Map(); // What each ring shows, to draw it again at another size.
const resizes = new ResizeObserver((rings) => rings.forEach(({ target }) => drawFelt(target, ...drawn.get(target))));

/** The answers given before the play, each with a `text` such as "Bid: 7". */
export const answersOf = ({ view, answer_labels }) => (view.answers ?? []).map((answer, index) =>
  ({ ...answer, text: `${QUESTIONS[answer.code] ?? capitalised(answer.code)}: ${answer_labels[index]}` }));

function plate(seat, frame, trick) {
  const { view, players, partners, covered } = frame;
  const { name, bot, online } = players[seat];
  const points = view.points_taken[seat];
  const size = view.hand_sizes[seat];
  const notes = [
    view.winners.includes(seat) && `★ ${t("winner")}`,
    covered.includes(seat) ? t("bot plays") : !bot && !online && t("away"),
    seat !== view.seat && partners.some((seats) => seats.includes(seat) && seats.includes(view.seat)) && t("partner"),
    view.declined.includes(seat) && t("declined"),
    ...answersOf(frame).filter((answer) => answer.seat === seat).map(({ text }) => text),
  ].filter(Boolean);
  const node = el("div", { className: "seat" },
    nameTag(name),
    el("span", { className: "score", title: t("Match total") }, view.scores[seat]),
    el("span", { className: "status" },
      el("i", { className: "back", title: t("Cards in hand") }, size),
      el("small", { title: notes.join(" · "), className: notes.length > 1 ? "two-lines" : "" }, notes.join(notes.length > 2 ? " · " : "\n")),
      smallCards(view.exposed?.[seat] ?? [])),
    points !== 0 && el("span", { className: points < 0 ? "taken bonus" : "taken", title: t("Points taken in this hand") }, signed(points)),
    seat === view.dealer && el("span", { className: "dealer", title: t("Dealer") }, t("Dealer")[0]));
  node.classList.toggle("active", trick.winner === null ? view.to_act.includes(seat) : seat === trick.winner);
  node.classList.toggle("winner", view.winners.includes(seat));
  node.classList.toggle("away", !bot && !online);
  return node;
}

function place(seat, frame, trick, arriving) {
  const own = trick.cards.filter((_, index) => trick.seats[index] === seat);
  const cards = own.map((code, round) => {
    const node = playedCard(code, trick.cancelled);
    node.classList.toggle("winning", seat === trick.winning && round === (trick.winning_round ?? 0));
    node.classList.toggle("arriving", code === arriving);
    return node;
  });
  const node = el("div", { className: "place" }, plate(seat, frame, trick), el("div", { className: "played" }, cards));
  node.dataset.seat = seat;
  return node;
}

export function drawFelt(ring, frame, trick, arriving = null) {
  if (!drawn.has(ring)) resizes.observe(ring);
  drawn.set(ring, [frame, trick]);
  const { edges, flat, size, spare } = seating(frame.players.length, frame.view.seat ?? 0, ring.clientWidth, ring.clientHeight);
  ring.style.fontSize = `${size}px`;
  ring.style.setProperty("--spare", `${spare * size}px`);
  ring.classList.toggle("flat", flat);
  fill(ring, Object.entries(edges).map(([className, seats]) =>
    el("div", { className }, seats.map((seat) => place(seat, frame, trick, arriving)))));
}
