// Over HTTPS, the home page opens without the network, and then says that it is a copy.

import { copyPage, HOME } from "../common/copies.js";
import { find } from "../common/dom.js";

async function keep() {
  if (await copyPage(HOME)) return;
  const textContent = "The server is out of reach. The tables that were last open on this phone still work.";
  find("main > header").after(Object.assign(document.createElement("p"), { className: "problem", textContent }));
}

// Storage may be full or refused, and the page works without.
if (navigator.serviceWorker && location.pathname === HOME) keep().catch(() => {});
