// The pages away from a table.

// A second tap while the first is on its way would start a second table.
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < 1500) event.preventDefault();
  else submittedAt = event.timeStamp;
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  if (event.target.closest("[data-back]") && document.referrer) {
    event.preventDefault();
    history.back();
  }
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleDateString([], { dateStyle: "medium" });
}
document.querySelector("[data-look-here]")?.scrollIntoView({ block: "center" });

// Enter goes on to the next field, as a phone keyboard's key promises.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".labelled input")) return;
  event.preventDefault();
  const fields = [...event.target.form.querySelectorAll(".labelled :is(input, select), .go button")];
  fields.slice(fields.indexOf(event.target) + 1).find((field) => field.offsetParent)?.focus();
});

// A name that is typed in one field shows at once wherever the page refers to it.
document.addEventListener("input", ({ target }) => {
  for (const echo of document.querySelectorAll("[data-echo]")) {
    if (echo.dataset.echo === target.name && target.value) echo.textContent = target.value;
  }
  if ("refresh" in target.dataset) document.getElementById("refresh").click();
});

addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((part) => (part.open = true)));

document.addEventListener("click", ({ target }) => target.matches("input[inputmode=numeric]") && target.select());
