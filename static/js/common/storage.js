// JSON in the browser's storage, which may be full or switched off.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @param {string} key @param {Store} store @returns {any} */
export function read(key, store = "localStorage") {
  try {
    return JSON.parse(window[store][key]);
  } catch {}
}

/** Whether it was stored. No value removes the key. @param {string} key @param {unknown} [value] @param {Store} store */
export function write(key, value, store = "localStorage") {
  try {
    if (value === undefined) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
