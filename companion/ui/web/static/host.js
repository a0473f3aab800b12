// The GM's Host tab: Dares, packs, scenarios and logs.

import { desk, saveAs } from "./desk.js";
import { h } from "./dom.js";
import { request } from "./link.js";
import { loadPrints, printSection } from "./prints.js";
import { loadShelves, shelves } from "./shelves.js";
import { changed, onChange, state, tell } from "./state.js";
import { loadWritten, writtenDares } from "./written.js";

const REFRESH_MS = 5000;

const host = { games: [], of: null, loading: false };

async function loadGames() {
  const { ok, data } = await request("games");
  if (ok) host.games = data.games;
}

export async function loadHost() {
  if (host.loading) return;
  Object.assign(host, { of: state.view, loading: true });
  await loadWritten();
  await loadShelves();
  await loadPrints();
  await loadGames();
  host.loading = false;
  changed();
}

const onShow = () => state.tab === "host" && state.view?.role === "gm" && state.inTouch && !document.hidden;

// A view arrives after each step and each dropout. Another phone's upload brings none.
onChange(() => onShow() && host.of !== state.view && loadHost());
setInterval(() => onShow() && loadHost(), REFRESH_MS);

async function download({ id }) {
  const reply = await request(`log.txt?game=${id}`, { read: "blob" });
  if (!reply.ok) return tell(reply.error);
  saveAs(reply.data, `meeseeks-game-${id}.txt`);
}

function item(key, text, action, onclick) {
  const button = h("button", { "aria-label": `${action} ${text}`, onclick }, action);
  return h("li", { key }, h("span", {}, text), button);
}

export function hostTab() {
  const game = (each) => item(each.id, [each.title, each.about, each.progress].filter(Boolean).join(" · "), "Download", () => download(each));
  const logs = host.games.length > 0 && desk("games", "Game logs", h("ul.files", {}, host.games.map(game)));
  return [writtenDares(), shelves(), printSection(), logs];
}
