// A final count takes minutes, so it stays on the phone, through reloads too, until the server has taken it.

const draftKey = (form) => form?.querySelector("[data-unsaved]") && `draft:${base}:${form.dataset.entry}`;
const fieldsOf = (form) => [...form.querySelectorAll("[data-path]")];

function restoreDraft(form) {
  try {
    const draft = JSON.parse(localStorage[draftKey(form)]);
    for (const field of fieldsOf(form)) {
      const [was, value] = draft[field.dataset.path] ?? [];
      // A figure that has changed at the table since then is newer than the draft.
      if (was !== field.dataset.was || was === JSON.stringify(value)) continue;
      setField(field, value);
      form.querySelector("[data-unsaved]").hidden = false;
    }
  } catch {}
}

function dropDraft(key) {
  try {
    localStorage.removeItem(key);
  } catch {}
}

function discardDraft({ form }) {
  for (const field of fieldsOf(form)) setField(field, JSON.parse(field.dataset.was));
  sumLists(form);
  form.querySelector("[data-unsaved]").hidden = true;
  dropDraft(draftKey(form));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form");
  if (!draftKey(form)) return;
  const draft = fieldsOf(form).map((field) => [field.dataset.path, [field.dataset.was, fieldValue(field)]]);
  try {
    localStorage[draftKey(form)] = JSON.stringify(Object.fromEntries(draft));
  } catch {}
});
