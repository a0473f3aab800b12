// A player's page, and the spectators' view for a TV.

import { answering } from "./answers.js";
import { face } from "./art.js";
import { h } from "./dom.js";
import { header, holdPrompt, mainPrompt } from "./frame.js";
import { besides, panels } from "./panels.js";
import { question, sidePrompts } from "./prompts.js";
import { TV, changed, remember, state } from "./state.js";

const ANYONE = "*";

const sit = (seat) => ({
  onclick: () => {
    state.naming = true;
    remember("seat", seat);
  },
});
const seatName = (id) => state.view.seats.find((seat) => seat.id === id)?.name;
const isMine = (prompt) => prompt.seat === ANYONE || prompt.seat === state.seat;

function tablePanels(shown = state.view.panels) {
  const hidden = h("p.text.note", {}, "The GM is looking at something secret.");
  return state.view.secret ? hidden : panels(shown);
}

function seatPage() {
  const button = ({ id, name }) => h("button", { key: id, ...sit(id) }, name);
  return [
    header(),
    h(
      "main",
      { key: "seats" },
      h(
        "section.question",
        {},
        h("h2", { tabindex: -1, "data-lead": true }, "Who are you?"),
        h("div.choices", {}, state.view.seats.map(button)),
      ),
      h("button.quiet", sit(TV), "Watch on a TV"),
    ),
  ];
}

function namePage(prompt) {
  const skip = h("button", { onclick: () => changed({ naming: false }) }, "Skip");
  return [header(), h("main", { key: "name" }, question(prompt), skip)];
}

function bigButton(main) {
  const live = main && isMine(main);
  const label = live ? main.text : `Waiting for ${seatName(main?.seat) ?? "the GM"}`;
  return h(
    "button.meeseeks-button",
    { "aria-disabled": !live, "data-lead": true, ...(live && answering(main, true, holdPrompt())) },
    h("span.dome", {}, face(live ? 0 : 1)),
    h("span.label", {}, label),
  );
}

function seatChip(seat) {
  if (!seat) return h("button.chip", { "aria-label": "Watch on a TV", ...sit(TV) }, "TV");
  return h("button.chip", { "aria-label": `You: ${seat.name}. Change seat`, ...sit(null) }, `You: ${seat.name}`);
}

function playPage(seat) {
  const { view } = state;
  const main = mainPrompt();
  const mine = view.prompts.filter(isMine);
  // While the main prompt is somebody else's, a seat may have a choice of its own to make.
  const begun = mine.find(({ owner }) => owner);
  const lead = begun ?? (mine.includes(main) ? main : mine.find(({ kind, place }) => place === "phone" && kind !== "text"));
  const asked = lead?.kind !== "confirm" && lead;
  const sides = mine.filter((prompt) => prompt !== main && prompt !== asked);
  const near = sides.filter((prompt) => prompt.place === "hold" || prompt.place === "back" || prompt.owner);
  // A long roster would push the question out of sight.
  const later = asked ? view.panels.filter(({ type }) => type === "roster") : [];
  const own = besides(seat?.panels ?? [], view.panels);
  return [
    header(seatChip(seat)),
    h(
      "main",
      { key: "play", class: !asked && mine.includes(main) && "under-button" },
      tablePanels(view.panels.filter((panel) => !later.includes(panel))),
      asked && question(asked),
      sidePrompts(near),
      panels(later),
      own.length > 0 && h("section.group", {}, h("h2", {}, "You"), panels(own)),
      sidePrompts(sides.filter((prompt) => !near.includes(prompt))),
      panels(besides(view.shared, [...view.panels, ...own])),
    ),
    !asked && h("footer.pedestal", {}, bigButton(main)),
  ];
}

function tvPage() {
  const { view } = state;
  const main = mainPrompt();
  const shared = panels(besides(view.shared, view.panels));
  return [
    header(h("button.chip", sit(null), "Leave")),
    h(
      "main.tv",
      { key: "tv" },
      h(
        "div.stage",
        {},
        tablePanels(),
        main && main.kind !== "confirm" && h("p.text.big", {}, main.text),
      ),
      shared.length > 0 && h("div.wings", {}, shared),
    ),
  ];
}

export function playerPage() {
  if (state.seat === TV) return tvPage();
  const seat = state.view.seats.find(({ id }) => id === state.seat);
  if (!seat && state.view.seats.length > 0) return seatPage();
  const name = state.view.prompts.find((each) => each.kind === "text" && each.seat === seat?.id && !each.owner);
  return state.naming && name ? namePage(name) : playPage(seat);
}
