// The link to the box: requests, and a stream of views that mends itself.

import { changed, changedSoon, remember, state, tell } from "./state.js";

const SILENCE_MS = 12000; // the box sends something every 5 s
const DOUBT_MS = 2000; // a phone that wakes on a dead network gets no error, only silence
const REQUEST_MS = 30000;
const RETRY_MS = [250, 500, 1000, 2000];

export const UNREACHABLE = "The box did not reply. Check whether that counted before trying again.";

// What is looked up on this page stays on it.
const PHONE = crypto.getRandomValues(new Uint32Array(2)).join("-");

let stream = null;
let retry;
let failures = 0;

function call(path, options) {
  const headers = { "X-Phone": PHONE, ...(state.token && { Authorization: `Bearer ${state.token}` }) };
  // Under the page's own policy, some browsers would give the origin as "null".
  return fetch(`/api/${path}`, { ...options, headers, referrerPolicy: "same-origin" });
}

// Never rejects. A status of 0 means that the box was not reached.
export async function request(path, { method, json, body, read = "json" } = {}) {
  const limit = new AbortController();
  const timeout = setTimeout(() => limit.abort(), REQUEST_MS);
  try {
    const response = await call(path, {
      method: method ?? (json || body ? "POST" : "GET"),
      body: json ? JSON.stringify(json) : body,
      signal: limit.signal,
    });
    const { ok, status } = response;
    const data = await response[ok ? read : "json"]();
    return { ok, status, data, error: data.error };
  } catch {
    return { ok: false, status: 0, error: UNREACHABLE };
  } finally {
    clearTimeout(timeout);
  }
}

// A reply and the stream can overtake each other, so the older of two views is dropped.
export function receive(message, first = false) {
  if (!first && message.number < state.view?.number) return;
  const timer = message.timer && { ...message.timer, at: performance.now() };
  changedSoon({ timer, inTouch: true, ...(message.prompts && { view: message }) });
}

export function disconnect() {
  clearTimeout(retry);
  stream?.abort();
  stream = null;
}

export async function connect() {
  disconnect();
  if (!state.token) return;
  const mine = (stream = new AbortController());
  const status = await follow(mine).catch(() => 0);
  if (stream !== mine) return;
  if (status === 401) {
    changed({ view: null, timer: null, inTouch: true });
    remember("token", null);
    tell("That code no longer works. Scan the one on the box.");
    return;
  }
  changed({ inTouch: false });
  retry = setTimeout(connect, RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
}

async function follow(control) {
  let silence;
  const doubt = setTimeout(() => changed({ inTouch: false }), DOUBT_MS);
  const expectMore = () => {
    clearTimeout(silence);
    silence = setTimeout(() => control.abort(), SILENCE_MS);
  };
  try {
    expectMore();
    const response = await call("stream", { signal: control.signal });
    if (!response.ok) return response.status;
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let pending = "";
    let first = true;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      const messages = (pending + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      pending = messages.pop();
      for (const message of messages) {
        receive(JSON.parse(message.slice("data: ".length)), first);
        clearTimeout(doubt);
        first = false;
        failures = 0;
      }
    }
    return response.status;
  } finally {
    clearTimeout(doubt);
    clearTimeout(silence);
    control.abort();
  }
}
