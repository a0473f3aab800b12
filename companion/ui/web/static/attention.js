// @ts-check
// Calling a player to their turn, and keeping the screen on.

import { known } from "./types.js";

const BUZZ_MS = [120, 80, 120];

/** @type {string | false | undefined} The title under which it is this seat's turn. */
let turn;
let awake = false;

function isMyTurn() {
  const { view, seat } = known;
  if (view?.role !== "player") return false;
  return view.prompts.some(
    (prompt) => prompt.seat === seat && (prompt.place === "main" || prompt.owner || prompt.kind === "one"),
  );
}

/** @param {boolean} theirs Whether somebody else's doing has just been drawn. */
export function callToTurn(theirs) {
  const now = isMyTurn() && known.view?.title;
  if (now && now !== turn) {
    if (known.tab === "play") document.querySelector("main")?.scrollTo(0, 0);
    if (theirs) navigator.vibrate?.(BUZZ_MS);
  }
  turn = now;
}

/** Browsers allow it only on HTTPS and on the box itself, and let go when the page is hidden. */
export async function keepAwake() {
  if (awake || document.hidden || !known.view?.game || !navigator.wakeLock) return;
  awake = true;
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  lock?.addEventListener("release", () => (awake = false));
}
