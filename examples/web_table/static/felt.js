// What lies on the table: each seat's name plate, and the cards that it has played to the trick.
import { card, smallCards } from "./cards.js";
import { $, el, fill, nameTag, signed, words } from "./dom.js";
import { seating } from "./seating.js";

let drawn = null;

function plate(seat, { view, players, partners, covered }, trick) {
  const { name, bot, online } = players[seat];
  const points = view.points_taken[seat];
  const size = view.hand_sizes[seat];
  const answer = view.answers?.findLast((each) => each.seat === seat);
  const notes = [
    covered.includes(seat) ? "bot plays" : !bot && !online && "away",
    seat !== view.seat && partners.some((seats) => seats.includes(seat) && seats.includes(view.seat)) && "partner",
    view.declined.includes(seat) && "declined",
    answer && `${words(answer.code)}: ${answer.option}`,
  ].filter(Boolean).join(" · ");
  const node = el("div", { className: "seat" },
    nameTag(name),
    el("span", { className: "score", title: "Match total" }, view.scores[seat]),
    el("span", { className: "status" },
      el("i", { className: "back", title: `${size} in hand` }, size),
      el("small", { title: notes }, notes),
      smallCards(view.exposed?.[seat] ?? [])),
    points !== 0 && el("span", { className: "taken", title: "Points taken in this hand" }, signed(points)),
    seat === view.dealer && el("span", { className: "dealer", title: "Dealer" }, "D"));
  node.classList.toggle("active", trick.winner === null ? view.to_act.includes(seat) : seat === trick.winner);
  node.classList.toggle("away", !bot && !online);
  return node;
}

function place(seat, frame, trick, arriving) {
  const own = trick.cards.filter((_, index) => trick.seats[index] === seat);
  const cards = own.map((code, round) => {
    const node = card(code);
    node.classList.toggle("winning", seat === trick.winning && round === (trick.winning_round ?? 0));
    node.classList.toggle("arriving", code === arriving);
    return node;
  });
  const node = el("div", { className: "place" }, plate(seat, frame, trick), el("div", { className: "played" }, cards));
  node.dataset.seat = seat;
  return node;
}

export function drawFelt(frame, trick, arriving = null) {
  drawn = [frame, trick];
  const ring = $("ring");
  const { edges, flat, size, spare } = seating(frame.players.length, frame.view.seat ?? 0, ring.clientWidth, ring.clientHeight);
  ring.style.fontSize = `${size}px`;
  ring.style.setProperty("--spare", `${spare * size}px`);
  ring.classList.toggle("flat", flat);
  fill(ring, Object.entries(edges).map(([className, seats]) =>
    el("div", { className }, seats.map((seat) => place(seat, frame, trick, arriving)))));
}

new ResizeObserver(() => drawn && drawFelt(...drawn)).observe($("ring"));
