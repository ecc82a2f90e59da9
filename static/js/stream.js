// The live connection. The server sends the whole state on every connect, so recovering is just reconnecting.

class Stream {
  // Over two of the server's heartbeats.
  static SILENCE = 10000;
  #url;
  #handlers;
  #source;
  #watchdog;

  constructor(url, handlers) {
    this.#url = url;
    this.#handlers = handlers;
    // Six open streams would block every other request to this host, so a hidden tab keeps none.
    document.addEventListener("visibilitychange", () => this.connect());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.#lost());
    addEventListener("pageshow", (event) => event.persisted && this.connect());
    addEventListener("pagehide", () => this.#close());
  }

  connect() {
    this.#close();
    if (document.hidden) return this.#handlers.status("connecting");
    const source = (this.#source = new EventSource(this.#url()));
    source.addEventListener("state", ({ data }) => {
      this.#heard("live");
      this.#handlers.state(data);
    });
    source.addEventListener("beat", ({ data }) => this.#heard(data === "well" ? "live" : "offline"));
    source.addEventListener("gone", () => location.reload());
    source.onerror = () => {
      // Closed means that the server answered, as it does for a table that was deleted meanwhile.
      if (source.readyState === EventSource.CLOSED) this.#handlers.refused();
      this.#lost();
    };
    this.#watchdog = setTimeout(() => this.#lost(), 4000);
  }

  #heard(status) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lost(), Stream.SILENCE);
    this.#handlers.status(status);
  }

  #lost() {
    this.#close();
    this.#handlers.status("offline");
    this.#watchdog = setTimeout(() => this.connect(), 500 + Math.random() * 400);
  }

  #close() {
    clearTimeout(this.#watchdog);
    this.#source?.close();
  }
}
