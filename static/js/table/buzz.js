// A phone that can do so buzzes when the game begins to wait for its player.

import { all, on, onClick } from "../common/dom.js";
import { read, write } from "../common/storage.js";

const PATTERN = [120, 80, 120];

/** What calls for the player now, each by a name of its own. */
export const calls = () => all("[data-calls]").map(({ dataset }) => dataset.calls);

/** @param {ReturnType<typeof calls>} before */
export function buzzForNewCalls(before) {
  if (!read("quiet") && calls().some((call) => !before.includes(call))) navigator.vibrate?.(PATTERN);
}

function showButton() {
  for (const button of all("[data-buzz]")) {
    button.hidden = !navigator.vibrate;
    button.setAttribute("aria-pressed", `${!read("quiet")}`);
  }
}

onClick("[data-buzz]", () => {
  write("quiet", !read("quiet"));
  showButton();
});
on("companion:drawn", ({ detail }) => {
  if (detail.sheet) showButton();
  // A board covers the tabs, so it says whose turn it is itself.
  for (const sign of all(".your-turn")) sign.hidden = !calls().includes("turn");
});
