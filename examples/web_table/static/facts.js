// Beside the felt: the facts of this hand, and the log.
import { smallCards } from "./cards.js";
import { $, el, fill, words } from "./dom.js";

const MAX_LOG = 600;

export function drawFacts({ view, players, pass_name }) {
  const last = view.tricks.at(-1);
  const answers = view.phase === "choosing" ? [] : (view.answers ?? []);
  const chips = [
    pass_name && (view.passing.count > 0 ? `Pass: ${pass_name}` : "No pass"),
    !view.hearts_broken && "Hearts not broken",
    // An answer that only one seat gives, such as a suit, holds for the whole table.
    ...answers.filter(({ code }) => answers.filter((other) => other.code === code).length === 1)
      .map(({ code, option }) => `${words(code)}: ${option}`),
    view.kitty_size > 0 && `Kitty: ${view.kitty_size}`,
    view.stock_size > 0 && `Stock: ${view.stock_size}`,
  ];
  const rows = [
    ["You passed", view.passed],
    ["You received", view.received],
    ["You drew", view.drawn.slice(-1)],
    ...(view.exposed ?? []).map((cards, seat) => [`${seat === view.seat ? "You" : players[seat].name} exposed`, cards]),
    ["The kitty", view.kitty],
    ["Out of play", view.out_of_play],
    ["For the next trick's winner", view.carried ?? []],
    [`Last trick, to ${players[last?.winner]?.name ?? "nobody"}`, last?.cards ?? []],
  ].filter(([, cards]) => cards.length > 0);
  fill($("facts"),
    el("h2", {}, `Hand ${view.hand_number}`),
    el("div", { className: "chips" }, chips.filter(Boolean).map((chip) => el("span", {}, chip))),
    rows.map(([label, cards]) => el("div", { className: "fact" }, el("small", {}, label), smallCards(cards))));
}

export function addToLog(events) {
  $("log").prepend(...events.map((event) => el("li", { className: event.type }, event.message)).reverse());
  while ($("log").children.length > MAX_LOG) $("log").lastChild.remove();
}
