// Forms are posted from script, so that no step of the history is a post: Back and reload then always work.

import { all, announce, find, hit, on, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";

const OUT_OF_REACH = _("The server is out of reach. What you entered is still here: try again in a moment.");
let posting = false;
// The values of the button whose post is on its way, and of those that were tapped since.
/** @type {string[]} */
let pressing = [];

const setupForm = () => /** @type {HTMLFormElement | null} */ (document.querySelector("form[data-setup]"));
/** @param {string | null | undefined} value */
const buttonOf = (value) => all("button[value]").find((button) => button.getAttribute("value") === value);

/** The button that leaves a view within the page, if one is open. */
const closer = () => document.getElementById("close-view");

/** An open view has a step of the history, so that the phone's Back closes it and does not leave the page. */
function followTheView() {
  if (closer() && !history.state?.inView) history.pushState({ inView: true }, "");
  else if (!closer() && history.state?.inView) history.back();
}
addEventListener("popstate", () => {
  if (!setupForm()) return;
  if (closer() && !history.state?.inView) return closer()?.click();
  followTheView();
  keep();
});

/** What is typed stays with this step of the history. */
function keep() {
  const form = setupForm();
  const code = /** @type {HTMLInputElement | null} */ (document.getElementById("code"))?.value;
  try {
    history.replaceState({ ...history.state, fields: form && [...new FormData(form)], code }, "");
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

/** What is unfolded stays so, and the button that was pressed keeps the focus. @param {HTMLElement} main */
function show(main) {
  const unfolded = all("main details[open] > summary").map((summary) => summary.textContent);
  for (const summary of all("summary", main)) {
    if (unfolded.includes(summary.textContent)) summary.parentElement?.setAttribute("open", "");
  }
  const pressed = document.querySelector("button:focus")?.getAttribute("value");
  const retitled = main.querySelector("h1")?.textContent !== document.querySelector("h1")?.textContent;
  find("main").replaceWith(main);
  if (retitled) scrollTo(0, 0);
  buttonOf(pressed)?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form @param {FormData} body */
// `form.action` would be the buttons of that name.
const send = (form, body) => fetch(form.getAttribute("action") ?? "", { method: "POST", body }).catch(() => undefined);
/** @param {Response | undefined} response */
const pageOf = async (response) =>
  new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html");

/** Keeps what was typed while the post was on its way. @param {FormData} sent @param {Document} reply */
function carryTyping(sent, reply) {
  const fields = (/** @type {ParentNode} */ page) => /** @type {HTMLInputElement[]} */ (all(".name input", page));
  for (const { name, value, defaultValue } of fields(document)) {
    const again = fields(reply).find((field) => field.name === name);
    if (again && value !== defaultValue && value !== sent.get(name)) again.value = value;
  }
}

/** @param {HTMLFormElement} form @param {FormData} body */
async function post(form, body) {
  // A second tap while the first is on its way would start a second table.
  if (posting) return;
  posting = true;
  find("main").setAttribute("aria-busy", "true");
  const response = await send(form, body);
  if (response?.redirected) return location.assign(response.url);
  const reply = await pageOf(response);
  carryTyping(body, reply);
  if (reply.querySelector("main.page form")) show(find("main", reply));
  else complain(form, reply.querySelector("main.page .problem")?.textContent ?? OUT_OF_REACH);
  const waiting = response?.ok ? pressing.slice(1) : [];
  done();
  followTheView();
  keep();
  announce("companion:drawn", {});
  for (const value of waiting) buttonOf(value)?.click();
}

function done() {
  posting = false;
  pressing = [];
  find("main").removeAttribute("aria-busy");
}

on("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.getAttribute("method") === "get") return;
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  const body = new FormData(form);
  if (button?.name) body.set(button.name, button.value);
  event.preventDefault();
  // A tap waits its turn only if it will mean the same on the page that is coming. A double tap counts once.
  const value = button?.value ?? "";
  const waits = (value === "save" || button?.closest("[data-queues]")) && value !== pressing.at(-1);
  if (!posting || waits) pressing.push(value);
  post(form, body);
});
on("input", keep);

// An SVG has no buttons, so its shapes press the form's hidden one.
onClick("[data-action]", (shape) => {
  const button = find("#refresh");
  button.setAttribute("value", shape.dataset.action ?? "");
  button.click();
  button.setAttribute("value", "refresh");
});
on("keydown", (event) => {
  if (event.key === "Enter") hit(event, "[data-action]")?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

// Parts marked `data-follows` depend on who plays. They are drawn again alone, which leaves the keyboard open.
const whoPlays = () => `${all(".name input").map((input) => input.matches(":placeholder-shown"))}`;
let drawnFor = whoPlays();
on("companion:drawn", () => (drawnFor = whoPlays()));
on("input", async () => {
  const [form, asked] = [setupForm(), whoPlays()];
  if (!form?.querySelector("[data-follows]") || asked === drawnFor) return;
  drawnFor = asked;
  const body = new FormData(form);
  body.set("action", "refresh");
  const reply = await pageOf(await send(form, body));
  if (!form.isConnected || asked !== drawnFor) return;
  for (const part of all("[data-follows]", reply)) document.getElementById(part.id)?.replaceWith(part);
  // Its name may have grown meanwhile.
  document.activeElement?.dispatchEvent(new Event("input", { bubbles: true }));
});
addEventListener("pageshow", (event) => event.persisted && done());

// Which fields a setup has depends on what is in them, so the server draws it again.
const [form, kept] = [setupForm(), history.state];
if (kept?.code) /** @type {HTMLInputElement} */ (find("#code")).value = kept.code;
if (form && kept?.fields) {
  const body = new FormData();
  for (const [name, value] of [...kept.fields, ["action", "refresh"]]) body.append(name, value);
  post(form, body);
}
