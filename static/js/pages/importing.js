// Sends a history of plays, and shows how far it has got. The reply is lines of "DONE/ALL", and then a report.

import { find, hit, on } from "../common/dom.js";
import { _ } from "../common/language.js";

const STEPS = /^(?:(\d+)\/(\d+)\n)+/;
const CUT_OFF = _("The server is out of reach. Choose the file again: only what is missing will be added.");

/** @param {HTMLElement} card @param {HTMLInputElement} input @param {File} file */
function send(card, input, file) {
  const [bar, report] = [/** @type {HTMLProgressElement} */ (find("progress", card)), find("[data-report]", card)];
  const label = /** @type {HTMLElement} */ (bar.parentElement);

  /** @param {string} words @param {number} [share] */
  function progress(words, share) {
    find("span", label).textContent = words;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  /** @param {Node[]} nodes */
  function end(...nodes) {
    report.replaceChildren(...nodes);
    label.hidden = true;
    input.disabled = false;
    input.value = "";
  }

  /** @param {string} textContent */
  const fail = (textContent) => end(Object.assign(document.createElement("p"), { className: "problem", textContent }));

  if (file.size > Number(card.dataset.most))
    return fail(_("That file is larger than {most} MB.", { most: Number(card.dataset.most) / 1e6 }));
  report.replaceChildren();
  label.hidden = false;
  input.disabled = true;
  progress(_("Sending the file"), 0);

  // `fetch` cannot tell how much of a file it has sent.
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => progress(_("Sending the file"), loaded / (total || 1));
  request.upload.onload = () => progress(_("Reading it"));
  request.onprogress = () => {
    const [, done, total] = STEPS.exec(request.responseText) ?? [];
    if (Number(total)) progress(_("Added {done} of {total} plays", { done, total }), Number(done) / Number(total));
  };
  request.onerror = () => fail(CUT_OFF);
  request.onload = () => {
    const reply = new DOMParser().parseFromString(request.responseText.replace(STEPS, ""), "text/html").body;
    if (request.status === 200 && reply.children.length) end(...reply.children);
    else
      fail(
        reply.querySelector(".problem")?.textContent ??
          (request.status === 413 ? _("That file is too large.") : CUT_OFF),
      );
  };
  request.open("POST", card.dataset.import ?? "");
  request.send(file);
}

on("change", (event) => {
  const [card, input] = [hit(event, "[data-import]"), /** @type {HTMLInputElement} */ (event.target)];
  if (card && input.files?.length) send(card, input, input.files[0]);
});
