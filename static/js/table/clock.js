// The game's length, in hours and minutes. The server knows it up to the last entry, and the phone counts on from there.

import { find, on } from "../common/dom.js";

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const { seconds, last = "", runsFor } = clock.dataset;
  const since = Math.max(0, Date.now() - Date.parse(last)) / 1000;
  // A longer wait will not count: the game was put aside.
  const minutes = Math.floor((Number(seconds) + (since <= Number(runsFor) ? since : 0)) / 60);
  find("span", clock).textContent = `${Math.floor(minutes / 60)}:${`${minutes % 60}`.padStart(2, "0")}`;
}

on("companion:drawn", tick);
setInterval(tick, 5000);
tick();
