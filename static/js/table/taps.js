// From a button or a form to the outbox.

import { hit, on, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";
import { actFor } from "./acting.js";
import { draftIsSent, draftKey } from "./drafts.js";
import { formTap } from "./forms.js";
import { askForWhatIsEmpty } from "./grid.js";
import * as outbox from "./outbox.js";
import { facts, toast } from "./page.js";
import { dialog, seen } from "./sheet.js";
import { wordsFor } from "./words.js";

let last = { text: "", time: 0 };

/** @param {Element} button */
const tapIdOf = (button) => button.closest("[data-id]")?.getAttribute("data-id") ?? "";

/** @param {Tap} tap @param {HTMLElement} control */
function queue(tap, control) {
  const text = JSON.stringify(tap);
  // The screen may not have changed yet when a finger comes down a second time.
  if (text === last.text && performance.now() - last.time < 700) return;
  // Nor has it while the server is out of reach.
  if (!dialog.contains(control) && outbox.items().some((item) => item.text === text && !item.refusal)) {
    return toast(_("That tap is waiting already."));
  }
  last = { text, time: performance.now() };
  const draft = draftKey(control.closest("form"));
  const notes = { label: wordsFor(tap, control), text, draft };
  const id = outbox.add({ seen: seen(), phase: facts.phase, corrections: 0, ...tap }, notes);
  control.dataset.pending = id;
  if (control.closest("form")) dialog.dataset.sent = id;
  navigator.vibrate?.(10);
  if (!("stays" in control.dataset)) dialog.close();
  if (tap.op === "sit" && location.search) actFor("");
  if ("goesBack" in control.dataset) actFor(`${tap.seat}` === facts.usual ? "" : `${tap.seat}`);
}

/** After this, the same tap again is meant. */
const forgetLast = () => (last = { text: "", time: 0 });

onClick("[data-tap]", (button) => queue(JSON.parse(button.dataset.tap ?? ""), button));
onClick("#refusals :is([data-tap], [data-seen], [data-reopen])", (button) => outbox.remove(tapIdOf(button)));
onClick("[data-retry]", (button) => outbox.retry(tapIdOf(button)));
onClick("[data-withdraw]", (button) => {
  forgetLast();
  outbox.withdraw(tapIdOf(button));
});
// Before the sheet replaces the button.
document.addEventListener("click", (event) => hit(event, "[hx-get]") && forgetLast(), true);

on("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const submitter = /** @type {HTMLButtonElement | null} */ (event.submitter);
  // A form with an address of its own, such as the choice of a language, is no tap.
  if (form.hasAttribute("action")) return;
  event.preventDefault();
  if (askForWhatIsEmpty(form)) return;
  delete dialog.dataset.unsent;
  draftIsSent();
  queue(formTap(form, submitter), submitter ?? form);
});

on("keydown", (event) => {
  const shape = ["Enter", " "].includes(event.key) && hit(event, "svg [role=button]");
  if (!shape) return;
  event.preventDefault();
  shape.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
