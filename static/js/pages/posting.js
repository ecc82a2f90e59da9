// Forms are posted from script, so that no step of the history is a post: Back and reload then always work.

import { all, announce, find, on } from "../common/dom.js";

const OUT_OF_REACH = "The server is out of reach. What you entered is still here: try again in a moment.";
let posting = false;

const setupForm = () => /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-setup]"));

/** What is typed stays with this step of the history. */
function keep() {
  const form = setupForm();
  const code = /** @type {HTMLInputElement | null} */ (document.getElementById("code"))?.value;
  try {
    history.replaceState({ fields: form && [...new FormData(form)], code }, "");
  } catch {} // Safari limits how often, and the next key tries again.
}

/** @param {HTMLFormElement} form @param {string} text */
function complain(form, text) {
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: text });
  problem.setAttribute("role", "alert");
  problem.toggleAttribute("data-look-here");
  for (const earlier of all("[data-look-here]")) earlier.removeAttribute("data-look-here");
  form.querySelector(":scope > .problem")?.remove();
  form.prepend(problem);
}

/** Its scripts run afresh, as they would on a page of its own. @param {HTMLElement} main */
async function show(main) {
  main.setAttribute("aria-busy", "true");
  const unfolded = all("main details[open] > summary").map((summary) => summary.textContent);
  for (const summary of all("summary", main)) {
    if (unfolded.includes(summary.textContent)) summary.parentElement?.setAttribute("open", "");
  }
  find("main").replaceWith(main);
  const scripts = all("script[src]", main).map((script) => `${script.getAttribute("src")}#${performance.now()}`);
  await Promise.allSettled(scripts.map((script) => import(script)));
}

/** @param {HTMLFormElement} form @param {FormData} body */
async function post(form, body) {
  // A second tap while the first is on its way would start a second table.
  if (posting) return;
  posting = true;
  find("main").setAttribute("aria-busy", "true");
  // `form.action` would be the buttons of that name.
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => undefined);
  if (response?.redirected) return location.assign(response.url);
  const reply = new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html");
  if (reply.querySelector("main.page form")) await show(find("main", reply));
  else complain(form, reply.querySelector("main.page .problem")?.textContent ?? OUT_OF_REACH);
  done();
  keep();
  announce("companion:drawn", {});
}

function done() {
  posting = false;
  find("main").removeAttribute("aria-busy");
}

on("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.getAttribute("method") === "get") return;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  event.preventDefault();
  post(form, body);
});
on("input", keep);
addEventListener("pageshow", (event) => event.persisted && done());

// Which fields a setup has depends on what is in them, so the server draws it again.
const [form, kept] = [setupForm(), history.state];
if (kept?.code) /** @type {HTMLInputElement} */ (find("#code")).value = kept.code;
if (form && kept?.fields) {
  const body = new FormData();
  for (const [name, value] of [...kept.fields, ["action", "refresh"]]) body.append(name, value);
  post(form, body);
}
