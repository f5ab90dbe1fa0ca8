// Beside the felt: the facts of this hand.
import { smallCards } from "./cards.js";
import { $, el, fill } from "./dom.js";
import { answersOf } from "./felt.js";
import { t } from "./labels.js";
import { lastDrawn, lastTrickEvent, openingEvents } from "./log.js";

export const fact = (label, cards, cancelled) => el("div", { className: "fact" }, el("small", {}, label), smallCards(cards, cancelled));

export function drawFacts({ frame, game }) {
  const { view, players, pass_name } = frame;
  const last = view.tricks.at(-1);
  // An answer that only one seat gives, such as a suit, holds for the whole table.
  const answers = view.phase === "choosing" ? [] : answersOf(frame);
  const chips = [
    pass_name && (view.passing.count > 0 ? t("Pass: {name}", { name: pass_name }) : t("No pass")),
    !view.hearts_broken && t("Hearts not broken"),
    ...answers.filter(({ code }) => answers.filter((other) => other.code === code).length === 1).map(({ text }) => text),
    view.kitty_size > 0 && t("Kitty: {count}", { count: view.kitty_size }),
    view.stock_size > 0 && t("Stock: {count}", { count: view.stock_size }),
  ];
  // These do not say "You passed", as a bot may have made the move.
  const exposer = (seat) => (seat === view.seat ? t("Exposed from your hand") : t("{name} exposed", { name: players[seat].name }));
  const rows = [
    [t("Passed from your hand"), view.passed],
    [t("You received"), view.received],
    [t("You drew"), view.seat === null ? [] : lastDrawn(view.seat)],
    ...(view.exposed ?? []).map((cards, seat) => [exposer(seat), cards]),
    [t("You picked up"), view.picked_up ?? []],
    [view.picked_up ? t("Buried from your hand") : t("The kitty"), view.kitty],
    [t("For the next trick's winner"), view.carried ?? []],
    [`${t("Last trick:")} ${lastTrickEvent()?.message ?? ""}`, last?.cards ?? [], last?.cancelled],
    [t("Out of play"), view.out_of_play],
  ].filter(([, cards]) => cards.length > 0);
  fill($("facts"),
    el("h2", {}, game, " · ", t("Hand {number}", { number: view.hand_number })),
    el("div", { className: "chips" }, chips.filter(Boolean).map((chip) => el("span", {}, chip))),
    openingEvents().map(({ message }) => el("p", {}, message)),
    rows.map((row) => fact(...row)));
}
