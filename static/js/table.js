// A table's page: joins the outbox, the stream and the sheet. The files of this folder are sent as one script.

const { base, shared } = document.body.dataset;
const live = document.getElementById("live");
const liveData = () => live.firstElementChild.dataset;
const morph = (target, text) => htmx.swap({ sourceElement: target, target, text, swap: "innerMorph" });
const copyOf = (template) => document.getElementById(template).content.firstElementChild.cloneNode(true);
const address = new URL(location);
const putAway = new Set();
let connection = "connecting";
let lastTap = {};
let formTapId;

try {
  JSON.parse(localStorage[`away:${base}`]).forEach((key) => putAway.add(key));
} catch {}

function decorate(root) {
  sumLists(root);
  for (const prompt of root.querySelectorAll("[data-key]")) prompt.hidden = putAway.has(prompt.dataset.key);
  for (const button of root.querySelectorAll("[data-recall]")) button.hidden = !live.querySelector("[data-key][hidden]");
  for (const time of root.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  }
  for (const button of root.querySelectorAll("[data-awake]")) {
    button.hidden = !navigator.wakeLock;
    button.setAttribute("aria-pressed", putAway.has("sleep"));
  }
}

// A prompt may arrive while the page is scrolled down, and the page must not jump under a reader.
function pointAtPrompts() {
  const asks = live.querySelectorAll(".prompt:not([hidden]) .choices");
  document.getElementById("above").hidden = ![...asks].some((ask) => ask.getBoundingClientRect().bottom < 20);
}

function togglePutAway(key) {
  if (!putAway.delete(key)) putAway.add(key);
  try {
    localStorage[`away:${base}`] = JSON.stringify([...putAway].slice(-100));
  } catch {}
  decorate(document);
}

let wakeLock;
async function holdScreen() {
  wakeLock?.release();
  wakeLock = putAway.has("sleep") && !document.hidden ? await navigator.wakeLock?.request().catch(() => {}) : null;
}

function setConnection(status) {
  const light = document.getElementById("connection");
  if (status === connection) return;
  connection = light.dataset.status = status;
  light.textContent = { live: "Live", offline: "Offline", connecting: "Connecting" }[status];
  drawOutbox();
  if (status !== "live") return;
  outbox.send();
  sheet.reconnected();
}

const sheet = new Sheet({
  drawn: decorate,
  offline: () => connection === "offline",
  replaced() {
    formTapId = undefined;
    for (const button of live.querySelectorAll("[data-reopen]")) button.hidden = true;
  },
});

const stream = new Stream(() => `${base}/events${shared ? "?screen" : address.search}`, {
  status: setConnection,
  async refused() {
    const reply = await fetch(`${base}/qr.svg`, { method: "HEAD" }).catch(() => ({}));
    if (reply.status === 404) location.reload();
  },
  async state(html) {
    const { version, mode, corrections } = liveData();
    const draw = async () => (await morph(live, html), decorate(live));
    // What this phone's own tap has just brought about surprises nobody.
    const expected = !lastTap.drawn && performance.now() - lastTap.time < 500;
    lastTap.drawn = true;
    await (expected ? draw() : steadily(draw));
    // Seats and routes may have moved, and an address that names one would now mean another.
    if (liveData().corrections !== corrections) {
      if (address.search) actFor("");
      if (!sheet.body.querySelector("form")) sheet.close();
    }
    pointAtPrompts();
    const followsMyTap = performance.now() - lastTap.time < 1500 && !document.getElementById("above").hidden;
    if (liveData().mode !== mode || followsMyTap) scrollTo(0, 0);
    if (liveData().version !== version) sheet.refresh();
  },
});

const outbox = new Outbox(base, {
  changed: drawOutbox,
  accepted(version, { draft }) {
    if (draft) dropDraft(draft);
    // If the stream has not brought what the server just took, it has died in silence.
    setTimeout(() => liveData().version < version && stream.connect(), 1000);
  },
});

function actFor(seat) {
  address.search = seat ? `?as=${seat}` : "";
  history.replaceState(history.state, "", address);
  stream.connect();
}

function queue(tap, source) {
  // The screen may not have changed yet when a finger comes down a second time.
  const text = JSON.stringify(tap);
  if (text === lastTap.text && performance.now() - lastTap.time < 700) return;
  // Nor has it while the server is out of reach.
  if (source && live.contains(source) && outbox.items.some((item) => item.text === text && !item.refusal)) return;
  lastTap = { text, time: performance.now() };
  const own = source?.getAttribute("aria-label") || (source?.querySelector("b") ?? source)?.textContent.trim();
  const label = [sheet.title, own].filter(Boolean).join(", ");
  const id = outbox.add({ phase: liveData().phase, corrections: 0, ...tap }, { label, text, draft: draftKey(source?.form) });
  navigator.vibrate?.(10);
  sheet.close();
  if (tap.op === "sit" && address.search) actFor("");
  return id;
}

// The second half of a double tap would land on whatever the first one opened or uncovered.
let lastTouch = {};
addEventListener(
  "click",
  (event) => {
    if (!event.detail || event.target.closest("form :is([type=button], label, input)")) return;
    const near = Math.hypot(event.clientX - lastTouch.clientX, event.clientY - lastTouch.clientY) < 24;
    if (near && event.timeStamp - lastTouch.timeStamp < 350) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTouch = event;
      if (event.target.closest("[hx-get]")) lastTap = {};
    }
  },
  true,
);

const actions = {
  tap: (button, tap) => queue(JSON.parse(tap), button),
  as: (_, seat) => (sheet.close(), actFor(seat)),
  dismiss: (button) => togglePutAway(button.closest("[data-key]").dataset.key),
  recall() {
    for (const prompt of live.querySelectorAll("[data-key][hidden]")) togglePutAway(prompt.dataset.key);
    scrollTo(0, 0);
  },
  awake: () => (togglePutAway("sleep"), holdScreen()),
  above: () => scrollTo(0, 0),
  discard: discardDraft,
  reopen: () => sheet.show(),
  retry: (button) => outbox.retry(button.closest("[data-id]").dataset.id),
  seen() {},
};

document.addEventListener("click", ({ target }) => {
  const button = target.closest(Object.keys(actions).map((name) => `[data-${name}]`).join());
  if (!button) return;
  const card = button.closest("[data-id]");
  for (const [name, action] of Object.entries(actions)) if (name in button.dataset) action(button, button.dataset[name]);
  if (card && !("retry" in button.dataset)) outbox.remove(card.dataset.id);
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" && event.key !== " ") return;
  lastTap = event.target.closest("[hx-get]") ? {} : lastTap;
  if (!event.target.matches("svg [role=button]")) return;
  event.preventDefault();
  event.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  sheet.unsent = false;
  formTapId = queue(formTap(event.target, event.submitter), event.submitter);
});
document.addEventListener("input", ({ target }) => (sheet.unsent ||= Boolean(target.closest("form"))));
document.addEventListener("visibilitychange", holdScreen);
addEventListener("popstate", () => history.replaceState(history.state, "", address));
addEventListener("storage", drawOutbox);
addEventListener("scroll", pointAtPrompts);

decorate(live);
holdScreen();
stream.connect();
outbox.send();
