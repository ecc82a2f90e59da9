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
