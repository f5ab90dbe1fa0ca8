// What lies on the table, and the facts beside it.
import { card, smallCards } from "./cards.js";
import { $, el, fill, signed } from "./dom.js";

/** Put `node` in the direction of `seat`. The viewer is at the bottom, and seats run clockwise. */
function place(node, seat, { view, players }) {
  const angle = (2 * Math.PI * (seat - (view.seat ?? 0))) / players.length;
  node.style.setProperty("--x", -Math.sin(angle).toFixed(3));
  node.style.setProperty("--y", Math.cos(angle).toFixed(3));
  node.style.zIndex = Math.round(10 + 10 * Math.cos(angle)); // A card may cover another's foot, but not its index.
  return node;
}

function plate(seat, { view, players, partners }, trick) {
  const { name, bot, online } = players[seat];
  const points = view.points_taken[seat];
  const size = view.hand_sizes[seat];
  const partner = partners.some((seats) => seats.includes(seat) && seats.includes(view.seat)) && seat !== view.seat;
  const notes = [partner && "partner", view.declined.includes(seat) && "declined", !bot && !online && "away"];
  const node = el("div", { className: "seat" },
    el("b", { title: name }, name),
    el("span", { className: "score", title: "Match total" }, view.scores[seat]),
    el("span", { className: "backs", title: `${size} in hand` }, Array.from({ length: size }, () => el("i"))),
    el("small", {}, notes.filter(Boolean).join(" · ")),
    points !== 0 && el("span", { className: "taken", title: "Points taken in this hand" }, signed(points)),
    seat === view.dealer && el("span", { className: "dealer", title: "Dealer" }, "D"));
  node.classList.toggle("active", trick.winner === null ? view.to_act.includes(seat) : seat === trick.winner);
  return node;
}

export function drawFelt(frame, trick, played) {
  const seats = frame.players.map((_, seat) => place(plate(seat, frame, trick), seat, frame));
  const cards = trick.cards.map((code, index) => {
    const node = place(card(code), trick.seats[index], frame);
    node.classList.toggle("winning", trick.seats[index] === trick.winning);
    node.classList.toggle("arriving", code === played?.card);
    return node;
  });
  fill($("felt"), seats, cards).classList.toggle("crowded", seats.length > 5);
}

export function drawFacts({ view, players }) {
  const last = view.tricks.at(-1);
  const chips = [
    view.passing && `Pass: ${view.passing.name}`,
    view.hearts_broken ? "Hearts may be led" : "Hearts not broken",
    view.kitty_size > 0 && `Kitty: ${view.kitty_size}`,
    view.stock_size > 0 && `Stock: ${view.stock_size}`,
  ];
  const rows = [
    ["You passed", view.passed],
    ["You received", view.received],
    ["You drew", view.drawn.slice(-1)],
    ["The kitty", view.kitty],
    ["Out of play", view.out_of_play],
    [last && `Last trick, to ${players[last.winner].name}`, last?.cards ?? []],
  ].filter(([, cards]) => cards.length > 0);
  fill($("facts"),
    el("h2", {}, `Hand ${view.hand_number}`),
    el("div", { className: "chips" }, chips.filter(Boolean).map((chip) => el("span", {}, chip))),
    rows.map(([label, cards]) => el("div", { className: "fact" }, el("small", {}, label), smallCards(cards))));
}
