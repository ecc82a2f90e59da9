// Every tap is stored on the phone first, then sent, in order, until the server has it.

class Outbox {
  #url;
  #prefix;
  #changed;
  #accepted;
  // For a browser that refuses storage: its taps last as long as the page.
  #unstored = new Map();
  #failures = new Map();
  #sending = false;
  #timer;
  trouble = "";

  constructor(base, { changed, accepted }) {
    this.#url = `${base}/taps`;
    // A storage key per tap, so that two tabs never overwrite each other's.
    this.#prefix = `tap:${base}:`;
    this.#changed = changed;
    this.#accepted = accepted;
  }

  get items() {
    const items = new Map(this.#unstored);
    try {
      for (const key of Object.keys(localStorage)) {
        if (key.startsWith(this.#prefix) && !items.has(key)) items.set(key, JSON.parse(localStorage[key]));
      }
    } catch {}
    return [...items.values()].sort((a, b) => a.order - b.order);
  }

  add(tap, notes) {
    // randomUUID is missing on plain http.
    const bytes = crypto.getRandomValues(new Uint8Array(10));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const order = 1 + Math.max(0, ...this.items.map((item) => item.order));
    this.#save({ tap: { ...tap, id }, ...notes, order, made: Date.now() });
    this.send();
    this.#changed();
    return id;
  }

  remove(id) {
    this.#unstored.delete(this.#prefix + id);
    try {
      localStorage.removeItem(this.#prefix + id);
    } catch {}
    this.#changed();
  }

  #save(item) {
    const key = this.#prefix + item.tap.id;
    try {
      localStorage.setItem(key, JSON.stringify(item));
    } catch {
      this.#unstored.set(key, item);
    }
  }

  async send() {
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    let item;
    while ((item = this.items.find((waiting) => !waiting.refusal))) {
      this.trouble = await this.#post(item);
      if (this.trouble) {
        this.#timer = setTimeout(() => this.send(), 1000);
        break;
      }
    }
    this.#sending = false;
    this.#changed();
  }

  retry(id) {
    this.#save({ ...this.items.find((item) => item.tap.id === id), refusal: undefined });
    this.#changed();
    this.send();
  }

  // A tap on which the server keeps failing must not hold up all those behind it.
  #isFinal({ tap }, status) {
    if (status !== 500) return status < 500 && status !== 429;
    this.#failures.set(tap.id, 1 + (this.#failures.get(tap.id) ?? 0));
    return this.#failures.get(tap.id) % 5 === 0;
  }

  // Returns why the tap has to wait, or nothing once the server has judged it.
  async #post(item) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), 8000);
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...item.tap, waited: Math.max(0, Math.floor((Date.now() - item.made) / 1000)) }),
        signal: timeout.signal,
      });
      // A proxy's or a Wi-Fi portal's page is not JSON, and so is no answer.
      const reply = await response.json();
      if (response.ok && reply.version) {
        this.remove(item.tap.id);
        this.#accepted(reply.version, item);
      } else if (reply.error && this.#isFinal(item, response.status)) {
        this.#save({ ...item, refusal: reply, failed: response.status === 500 });
        this.#changed();
      } else {
        return reply.error || "The server is out of reach.";
      }
      return "";
    } catch {
      return "The server is out of reach.";
    } finally {
      clearTimeout(timer);
    }
  }
}
