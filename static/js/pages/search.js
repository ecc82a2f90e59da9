// The rules page: typing leaves only the passages that hold every word, or whose topic's title does.

import { find } from "../common/dom.js";
import { _ } from "../common/language.js";

// A catalogue may mark where a long word can break.
const SOFT_HYPHEN = "\u00ad";
const box = /** @type {HTMLInputElement} */ (find("#search"));

box.addEventListener("input", () => {
  const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
  let found = 0;
  for (const topic of document.querySelectorAll("details")) {
    const passages = /** @type {NodeListOf<HTMLElement>} */ (topic.querySelectorAll("p, dl > div"));
    for (const passage of passages) {
      const text = `${topic.firstElementChild?.textContent} ${passage.textContent}`.toLowerCase();
      const typeable = text.replaceAll(SOFT_HYPHEN, "");
      passage.hidden = !words.every((word) => typeable.includes(word));
    }
    const shown = [...passages].filter((passage) => !passage.hidden).length;
    [topic.hidden, topic.open, found] = [!shown, words.length > 0, found + shown];
  }
  find("#found").textContent = words.length ? _("Passages found: {count}.", { count: found }) : "";
});
