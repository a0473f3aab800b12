// @ts-check
// A browser keeps one token for each role, shared by its tabs. Only a token that the box has
// accepted replaces one, and only the box's refusal of that very token removes it.

/** @typedef {"gm" | "player"} Role */
/** @typedef {"localStorage" | "sessionStorage"} Where */

/** @type {Map<string, string | null>} For when storage is blocked. It lasts until a reload. */
const unstored = new Map();

/** @param {Where} where @param {string} name */
export function stored(where, name) {
  try {
    return unstored.get(`${where} ${name}`) ?? window[where].getItem(name);
  } catch {
    return null;
  }
}

/** @param {Where} where @param {string} name @param {string | null} value */
export function store(where, name, value) {
  try {
    if (value === null) window[where].removeItem(name);
    else window[where].setItem(name, value);
    unstored.delete(`${where} ${name}`);
  } catch {
    unstored.set(`${where} ${name}`, value);
  }
}

/** @param {Role} role */
export const tokenOf = (role) => stored("localStorage", `${role}-token`);

/** A token from a link, whose role the box has yet to tell. Earlier pages kept theirs here too. */
export const untried = () => stored("sessionStorage", "token") ?? stored("localStorage", "token");

/** @param {string} token */
export const offer = (token) => store("sessionStorage", "token", token);

/** The GM's, unless this tab was turned into a player's or a TV. */
export function bestToken() {
  const asPlayer = stored("sessionStorage", "role") === "player";
  return (asPlayer && tokenOf("player")) || tokenOf("gm") || tokenOf("player");
}

/** @param {Role} role */
export const prefer = (role) => store("sessionStorage", "role", role);

/** @param {string} token */
export function forget(token) {
  for (const where of /** @type {Where[]} */ (["sessionStorage", "localStorage"])) {
    for (const name of ["token", "gm-token", "player-token"]) {
      if (stored(where, name) === token) store(where, name, null);
    }
  }
}

/** @param {string} token @param {Role} role */
export function accept(token, role) {
  forget(token);
  store("localStorage", `${role}-token`, token);
  store("localStorage", "shut-out", null);
  if (role === "gm") prefer(role);
}

/** Why this browser has no token, until it has one again. */
export const whyShutOut = () => stored("localStorage", "shut-out");

/** @param {string} reason */
export const shutOut = (reason) => store("localStorage", "shut-out", reason);

export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
