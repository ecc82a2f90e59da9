// Remembers this phone's seat, so that a player who loses it is told why and gets it back in one tap.

import { on } from "../common/dom.js";
import { _ } from "../common/language.js";
import { read, write } from "../common/storage.js";
import { facts, names, page } from "./page.js";

const key = `seat:${page.base}`;

/** @param {{name: string, phone: string}} had @param {number} seat where that player sits now, or -1 */
function reason({ name, phone }, seat) {
  if (seat < 0) return _("The setup has been corrected, and {name} is no longer in it.", { name });
  if (phone !== facts.phone) return _("This browser has lost the cookie that held {name}'s seat.", { name });
  return _("Another phone has taken over {name}'s seat.", { name });
}

function follow() {
  if (!facts.phone || page.shared) return;
  if (facts.mine) return write(key, { name: names()[Number(facts.mine)], phone: facts.phone });
  const [box, had] = [document.getElementById("lost-seat"), read(key)];
  if (!box || !had) return;
  const seat = names().indexOf(had.name);
  const [words, button] = /** @type {HTMLElement[]} */ ([...box.children]);
  words.textContent = reason(had, seat);
  button.textContent = _("Take {name}'s seat back", { name: had.name });
  button.dataset.tap = JSON.stringify({ op: "sit", seat, corrections: Number(facts.corrections) });
  button.hidden = seat < 0;
  box.hidden = false;
}

on("companion:drawn", ({ detail }) => detail.regions && follow());
