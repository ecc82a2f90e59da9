// What the outbox holds, shown above the buttons: taps that wait, and taps that were refused.

function refusalCard({ tap, label, refusal, failed }) {
  const card = copyOf("refusal-card");
  card.dataset.id = tap.id;
  if (refusal.html) card.firstElementChild.innerHTML = refusal.html;
  else card.firstElementChild.textContent = `Not logged: ${label}. ${refusal.error}`;
  card.querySelector("[data-reopen]").hidden = tap.id !== formTapId;
  card.querySelector("[data-retry]").hidden = !failed;
  if (!tap.entries) card.querySelector("[data-seen]").textContent = "Cancel";
  return card;
}

// Only a tap that adds entries can be taken back before the server has judged it.
function undoOf(item) {
  const { op = "add", id, entries } = item?.tap ?? {};
  return op === "add" && entries && { op: "undo", targets: entries.map((_, index) => (index ? `${id}.${index}` : id)) };
}

function drawWaiting(waiting) {
  const line = document.getElementById("waiting");
  const [text, undo] = line.children;
  const offline = connection === "offline";
  const labels = waiting.map((item) => item.label).join("; ");
  line.hidden = !waiting.length && !offline;
  line.classList.toggle("stuck", Boolean(outbox.trouble) || offline);
  // The receipt's Undo would take back an older entry than the one that the player has just tapped.
  line.classList.toggle("holding", waiting.length > 0);
  if (!waiting.length) text.textContent = "Offline. This screen may be behind; taps will wait on this phone.";
  else if (outbox.trouble) text.textContent = `${waiting.length} waiting on this phone: ${labels}. ${outbox.trouble}`;
  else text.textContent = `Sending: ${labels}`;
  const undoing = outbox.trouble && undoOf(waiting.at(-1));
  undo.hidden = !undoing;
  if (undoing) undo.dataset.tap = JSON.stringify(undoing);
}

function drawOutbox() {
  const { items } = outbox;
  drawWaiting(items.filter((item) => !item.refusal));
  const box = document.getElementById("refusals");
  const refused = new Map(items.filter((item) => item.refusal).map((item) => [item.tap.id, item]));
  for (const card of [...box.children]) if (!refused.delete(card.dataset.id)) card.remove();
  box.append(...Array.from(refused.values(), refusalCard));
}
