// A final count takes minutes, so a half-filled one is kept on the phone through a reload or a look at another sheet.

const draftKey = (form) => `draft:${base}:${form.dataset.entry}`;

function restoreDraft(form) {
  if (!form) return;
  try {
    const draft = JSON.parse(localStorage[draftKey(form)]);
    for (const field of form.querySelectorAll("[data-path]")) {
      const [was, value] = draft[field.dataset.path] ?? [];
      // A figure that has changed at the table since then is newer than the draft.
      if (was === field.dataset.was) setField(field, value);
    }
  } catch {}
}

function keepDraft({ type, target }) {
  const form = target.closest("[data-draft]");
  if (!form) return;
  const fields = Array.from(form.querySelectorAll("[data-path]"), (field) => [
    field.dataset.path,
    [field.dataset.was, fieldValue(field)],
  ]);
  try {
    if (type === "submit") localStorage.removeItem(draftKey(form));
    else localStorage[draftKey(form)] = JSON.stringify(Object.fromEntries(fields));
  } catch {}
}

document.addEventListener("input", keepDraft);
document.addEventListener("submit", keepDraft);
