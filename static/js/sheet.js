// The panel over the play screen. htmx fetches into it; this opens it, steps back, and keeps it current.

class Sheet {
  #dialog = document.getElementById("sheet");
  body = document.getElementById("sheet-body");
  #trail = [];
  // A tab replaces the last step of the trail instead of adding one.
  #tabbed = false;
  #refreshes = 0;
  #drawn;
  #offline;
  #replaced;
  // The sheet that was asked for while the server was out of reach.
  #wanted;
  // Set while it holds a form that was filled in and not sent.
  unsent = false;

  constructor({ drawn, offline, replaced }) {
    this.#replaced = replaced;
    this.#drawn = drawn;
    this.#offline = offline;
    document.addEventListener("htmx:before:request", (event) => this.#requested(event));
    document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => ctx.request && this.#arrived(ctx));
    document.addEventListener("htmx:error", ({ detail: { ctx } }) => ctx?.request && this.#showOffline(ctx.request.action));
    this.#dialog.addEventListener("click", ({ target }) => {
      if (target === this.#dialog || target.closest("[data-close]")) this.close();
      if (target.closest("[data-back]")) this.#back();
    });
    // Opening a sheet adds a step to the browser's history, so that its Back closes the sheet and stays at the table.
    addEventListener("popstate", ({ state }) => {
      if (state) return;
      if (this.#dialog.open) this.close();
      else history.back();
    });
  }

  get title() {
    return this.#dialog.open ? this.body.querySelector("h2").textContent.trim() : "";
  }

  #requested(event) {
    const { request: { action }, sourceElement } = event.detail.ctx;
    this.#tabbed = Boolean(sourceElement.closest(".tabs"));
    if (this.unsent && !this.#dialog.open && action === this.#trail.at(-1)) this.show();
    else if (this.#offline()) this.#showOffline(action);
    else return;
    event.preventDefault();
  }

  #arrived({ request: { action } }) {
    if (!this.#dialog.open) this.#trail = [];
    if (this.#tabbed) this.#trail.pop();
    if (action !== this.#trail.at(-1)) this.#trail.push(action);
    this.#wanted = undefined;
    this.unsent = false;
    this.#replaced();
    this.show();
    this.body.scrollTop = 0;
  }

  #load(url) {
    htmx.ajax("GET", url, { target: this.body, source: this.body });
  }

  #back() {
    this.#trail.pop();
    this.#load(this.#trail.at(-1));
  }

  reconnected() {
    if (this.#dialog.open && this.#wanted && !this.unsent) this.#load(this.#wanted);
  }

  #showOffline(wanted) {
    // Points by hand are what this sheet offers, so it need not give way to them later.
    this.#wanted = wanted.includes("/sheet/points") ? undefined : wanted;
    this.unsent = false;
    this.#replaced();
    this.body.replaceChildren(document.getElementById("offline-sheet").content.cloneNode(true));
    const seat = this.body.querySelector(`[name=seat][value="${liveData().seat}"]`);
    if (seat) seat.checked = true;
    this.#trail = [];
    this.show();
  }

  show() {
    this.#dialog.classList.toggle("deep", this.#trail.length > 1);
    restoreDraft(this.body.querySelector("form"));
    this.#drawn(this.body);
    if (!this.#dialog.open) this.#dialog.showModal();
    if (!history.state) history.pushState("sheet", "");
    this.body.querySelector("h2")?.focus({ preventScroll: true });
  }

  close() {
    this.#dialog.close();
  }

  // Morphing keeps focus and scroll. A form is left alone, since it holds what a player has entered.
  async refresh() {
    const url = this.#trail.at(-1);
    if (!this.#dialog.open || !url || this.body.querySelector("form")) return;
    const turn = (this.#refreshes += 1);
    try {
      const response = await fetch(url);
      const text = await response.text();
      if (!response.ok || turn !== this.#refreshes || url !== this.#trail.at(-1)) return;
      await steadily(async () => (await morph(this.body, text), this.#drawn(this.body)));
    } catch {}
  }
}
