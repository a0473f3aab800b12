// The GM's page.

import { answering, shortcutsOf } from "./answers.js";
import { h } from "./dom.js";
import { eventList, header, holdPrompt, mainPrompt } from "./frame.js";
import { hostTab, loadHost } from "./host.js";
import { request } from "./link.js";
import { besides, panels } from "./panels.js";
import { question, sidePrompts } from "./prompts.js";
import { changed, onChange, state } from "./state.js";

const log = { events: [], of: null, loading: false };

const promptFor = (key) => state.view.prompts.find((prompt) => prompt.key === key);
const placed = (...places) => state.view.prompts.filter(({ place }) => places.includes(place));

function playTab() {
  const { view } = state;
  const main = mainPrompt();
  return [
    view.secret && h("p.secret", {}, "Players' phones do not show this."),
    panels(view.panels),
    main?.kind !== "confirm" && question(main ?? promptFor("new-game")),
    sidePrompts(placed("hold", "back")),
    eventList(view.events),
  ];
}

function tableTab() {
  const { gm, shared } = state.view;
  const titles = new Set(gm.filter(({ rows }) => rows).map(({ title }) => title));
  const others = besides(shared, gm).filter(({ rows, title }) => !(rows && titles.has(title)));
  const all = [...gm, ...others];
  return all.length > 0 ? panels(all) : h("p.text.note", {}, "Nobody is being tracked.");
}

function actionsTab() {
  const elsewhere = new Set(["undo-action", "undo", ...shortcutsOf(state.view).map((each) => each.prompt_key)]);
  const others = placed("menu", "phone").filter(({ key }) => !elsewhere.has(key));
  const seatOf = (prompt) => state.view.seats.find(({ id }) => id === (prompt.owner || prompt.seat));
  const forSeats = others.filter(seatOf).map((prompt) => {
    const { name } = seatOf(prompt);
    return ` ${prompt.text} `.includes(` ${name} `) ? prompt : { ...prompt, text: `${name}: ${prompt.text}` };
  });
  return [
    placed("hold").filter(({ kind }) => kind !== "confirm").map(question),
    sidePrompts([...others.filter((prompt) => !seatOf(prompt)), ...forSeats]),
  ];
}

function logTab() {
  return eventList([...log.events].reverse()) || h("p.text.note", {}, "Nothing has happened yet.");
}

onChange(async () => {
  if (state.tab !== "log" || !state.view || log.of === state.view || log.loading) return;
  Object.assign(log, { of: state.view, loading: true });
  const reply = await request("log");
  Object.assign(log, { loading: false, events: reply.data?.events ?? log.events });
  changed();
});

const TABS = {
  play: ["Play", playTab],
  table: ["Table", tableTab],
  actions: ["Actions", actionsTab],
  log: ["Log", logTab],
  host: ["Host", hostTab],
};

function show(tab) {
  changed({ tab, opened: null });
  if (tab === "host") loadHost();
}

function mainButton() {
  const main = mainPrompt();
  if (main?.kind === "confirm") {
    return h("button.go", { "data-lead": true, ...answering(main, true, holdPrompt()) }, main.text);
  }
  return main && state.tab !== "play" && h("button.asks", { onclick: () => show("play") }, main.text);
}

function undoButton() {
  const undo = promptFor("undo-action");
  return h(
    "button.undo",
    { "aria-disabled": !undo, ...(undo && answering(undo, true)) },
    "Undo",
    undo && h("small", {}, undo.text.replace(/^Undo:? ?/, "")),
  );
}

export function gmPage() {
  const tab = ([id, [label]]) =>
    h("button", { "aria-current": id === state.tab && "page", onclick: () => show(id) }, label);
  const [label, content] = TABS[state.tab];
  return [
    header(h("span.chip", {}, "GM")),
    h("main", { key: state.tab, class: state.tab, tabindex: 0, "aria-label": label }, content()),
    h(
      "footer",
      {},
      h("div.dock", {}, undoButton(), mainButton()),
      h("nav", { "aria-label": "Pages" }, Object.entries(TABS).map(tab)),
    ),
  ];
}
