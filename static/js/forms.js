// Forms in sheets: steppers and lists that need no keyboard, and the entry that a form stands for.

function fieldValue(field) {
  const input = field.querySelector("input");
  switch (field.dataset.kind) {
    case "number":
      return input.valueAsNumber;
    case "toggle":
      return input.checked;
    case "pick":
      return JSON.parse(field.querySelector(":checked").value);
    case "list":
      return Array.from(field.querySelectorAll("[data-drop]"), (chip) => JSON.parse(chip.value));
    default:
      return input.value.trim() || undefined;
  }
}

function setField(field, value) {
  const input = field.querySelector("input");
  switch (field.dataset.kind) {
    case "toggle":
      return (input.checked = value);
    case "pick":
      return field.querySelectorAll("input").forEach((pick) => (pick.checked = pick.value === JSON.stringify(value)));
    case "list":
      field.filled = true;
      return field.querySelector(".chosen").replaceChildren(...value.map((item) => chipFor(optionFor(field, JSON.stringify(item)))));
    default:
      return (input.value = value ?? "");
  }
}

function formTap(form, submitter) {
  const entry = JSON.parse(form.dataset.entry);
  for (const field of form.querySelectorAll("[data-path]")) {
    const value = fieldValue(field);
    if ("changedOnly" in form.dataset && JSON.stringify(value) === field.dataset.was) continue;
    const keys = JSON.parse(field.dataset.path);
    const last = keys.pop();
    keys.reduce((place, key) => (place[key] ??= {}), entry)[last] = value;
  }
  return { ...JSON.parse(form.dataset.placement), entries: [{ ...entry, ...JSON.parse(submitter?.value || "{}") }] };
}

function stepNumber(button) {
  const input = button.parentElement.querySelector("input");
  input.value = Math.max(input.min, Math.min(input.max, Number(input.value) + Number(button.dataset.step)));
  // Where the form has a limit in all, one more here is one fewer elsewhere.
  const inputs = [...button.form.querySelectorAll("[type=number]")];
  if (inputs.reduce((sum, each) => sum + Number(each.value), 0) > button.form.dataset.most) {
    (inputs.find((other) => other !== input && other.value > 0) ?? input).value -= 1;
  }
}

const optionFor = (field, value) => [...field.querySelectorAll("[data-add]")].find((option) => option.value === value);

function sumLists(root) {
  for (const field of root.querySelectorAll("[data-kind=list]")) {
    if (!field.filled) setField(field, JSON.parse(field.dataset.was));
    const chips = [...field.querySelectorAll("[data-drop]")];
    field.querySelector("output").value = chips.reduce((sum, chip) => sum + Number(chip.dataset.worth), 0);
  }
}

function chipFor(option) {
  const text = option.textContent;
  const chip = Object.assign(document.createElement("button"), { type: "button", value: option.value });
  chip.dataset.worth = option.dataset.worth;
  chip.append(text);
  chip.toggleAttribute("data-drop");
  chip.setAttribute("aria-label", `Remove ${text}`);
  return chip;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-add], [data-drop]");
  if (!button) return;
  const { form, dataset } = button;
  if (dataset.step) stepNumber(button);
  else if ("add" in dataset) button.closest("[data-path]").querySelector(".chosen").append(chipFor(button));
  else button.remove();
  sumLists(form);
  form.dispatchEvent(new Event("input", { bubbles: true }));
});

// Typing then replaces the figure, instead of going into the middle of it.
document.addEventListener("click", ({ target }) => target.matches("input[type=number]") && target.select());
