// Keeping the screen on, which browsers allow only over HTTPS.

import { all, on, onClick } from "../common/dom.js";
import { putAway, togglePutAway } from "./prompts.js";

/** @type {WakeLockSentinel | undefined} */
let lock;

function showButton() {
  for (const button of all("[data-awake]")) {
    button.hidden = !navigator.wakeLock;
    button.setAttribute("aria-pressed", `${putAway.has("sleep")}`);
  }
}

async function holdScreen() {
  lock?.release();
  const wanted = putAway.has("sleep") && !document.hidden;
  lock = wanted ? await navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

onClick("[data-awake]", () => {
  togglePutAway("sleep");
  showButton();
  holdScreen();
});
on("companion:drawn", ({ detail }) => detail.sheet && showButton());
on("visibilitychange", holdScreen);
holdScreen();
