// Sending answers, one at a time and in the order that they were given.

import { receive, request } from "./link.js";
import { changed, noticeOf, state, tell } from "./state.js";

const MASH_MS = 300;
const HOLD_MS = 600;
const SLIDE_MS = 500;
const OUT_OF_TOUCH = "Not sent: this phone is out of touch with the box.";

const sending = new Set();
let queue = Promise.resolve();
let lastPress = -Infinity;
let lastShortcut = { at: -Infinity };
let press = null;

function inTurn(action) {
  queue = queue.then(action);
  return queue;
}

async function send(prompt, value) {
  if (!state.inTouch) return { ok: false, status: 0, error: OUT_OF_TOUCH };
  const reply = await request("answer", { json: { prompt: prompt.id, value } });
  if (reply.ok) receive(reply.data);
  return reply;
}

export async function answer(prompt, value) {
  const mashed = prompt.guard && performance.now() - lastPress < MASH_MS;
  lastPress = performance.now();
  if (mashed || sending.has(prompt.id)) return false;
  sending.add(prompt.id);
  const reply = await inTurn(() => send(prompt, value));
  sending.delete(prompt.id);
  tell(reply.error ?? noticeOf(reply.data));
  if (!reply.ok) return false;
  // What an action asks or shows next is at the top of the Play tab.
  changed({ opened: null, naming: false, tab: state.tab === "actions" ? "play" : state.tab });
  if (state.tab === "play") document.querySelector("main").scrollTo(0, 0);
  return true;
}

function hold(prompt) {
  if (prompt.kind === "confirm") return answer(prompt, true);
  changed({ tab: "play", opened: prompt.key });
  document.querySelector(".fold.open")?.scrollIntoView();
}

// Props for a button. As on the box, a press belongs to the prompt that it came down on, and
// holding it goes to the prompt `onHold` instead, if there is one.
export function answering(prompt, value, onHold) {
  return {
    onpointerdown: ({ currentTarget: button, timeStamp: since }) => {
      press = { button, since, prompt, value, onHold };
    },
    // Not left to the click, which a phone does not send after a long touch.
    onpointerup: ({ currentTarget, timeStamp }) => {
      if (press?.button !== currentTarget || !press.onHold || press.spent) return;
      press.spent = timeStamp - press.since >= HOLD_MS;
      if (press.spent) hold(press.onHold);
    },
    oncontextmenu: () => !onHold,
    onclick: ({ currentTarget, detail }) => {
      const meant = detail > 0 && press?.button === currentTarget ? press : { prompt, value };
      press = null;
      if (!meant.spent) answer(meant.prompt, meant.value);
    },
  };
}

export function shortcutsOf(view) {
  return [...view.panels, ...view.shared, ...view.gm]
    .flatMap((panel) => panel.rows ?? [])
    .flatMap((row) => row.shortcuts);
}

// When a run of taps fells a figure, the next row moves into its place. Stray taps must spare it.
function slidUnderFinger(shortcut) {
  const now = performance.now();
  const last = lastShortcut;
  const gone = now - last.at < SLIDE_MS && !shortcutsOf(state.view).some(({ value }) => value === last.value);
  lastShortcut = { at: now, value: gone ? last.value : shortcut.value };
  return gone;
}

// An answer renews its prompt's id, so a run of taps looks the id up as each one's turn comes.
export function useShortcut(shortcut) {
  const { prompt_key: key, value } = shortcut;
  if (slidUnderFinger(shortcut)) return;
  inTurn(async () => {
    const prompt = state.view?.prompts.find((each) => each.key === key);
    tell(prompt ? ((await send(prompt, value)).error ?? "") : "That cannot be done now.");
  });
}
