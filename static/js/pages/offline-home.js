// Over HTTPS, the home page opens without the network, and then says that it is a copy.

import { copyPage, HOME } from "../common/copies.js";
import { all, find } from "../common/dom.js";
import { _ } from "../common/language.js";

/** A link without a copy would end on the browser's own error page, from which an installed app has no way back. */
async function disableDeadLinks() {
  const links = /** @type {HTMLAnchorElement[]} */ (all("main a[href^='/']"));
  for (const link of links) link.inert = !(await caches.match(link.pathname, { ignoreVary: true }));
}

async function keep() {
  if (await copyPage(HOME)) return;
  await disableDeadLinks();
  const textContent = _("The server is out of reach. The tables that were last open on this phone still work.");
  const notice = Object.assign(document.createElement("p"), { className: "problem", textContent });
  notice.append(" ", Object.assign(document.createElement("a"), { href: HOME, textContent: _("Try again") }));
  find("main > header").after(notice);
}

// Storage may be full or refused, and the page works without.
if (navigator.serviceWorker && location.pathname === HOME) keep().catch(() => {});
