// Logging for another player than the one whose turn the phone follows. The page's address says for whom.

import { on, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";
import { heldScreen } from "./held.js";
import { facts, names, toast } from "./page.js";
import { draw } from "./regions.js";
import { dialog } from "./sheet.js";
import { connect, status } from "./stream.js";

let address = new URL(location.href);

/** @param {string} seat empty for the usual one */
function remember(seat) {
  address = new URL(seat ? `?as=${seat}` : address.pathname, address);
  history.replaceState(history.state, "", address);
}

/** Shows the chosen seat's screen from what the phone holds, which spares a round trip or does without the server. */
function showChosen() {
  const seat = address.searchParams.get("as") ?? facts.usual;
  if (seat === facts.seat || !facts.mine) return;
  const screen = heldScreen(seat);
  if (screen && (status() === "offline" || `${screen.facts.version}` === facts.version)) draw(screen);
  else if (status() === "offline") {
    remember(facts.seat === facts.usual ? "" : facts.seat);
    toast(_("Logging for {name} needs the server. Points by hand can go to anyone.", { name: names()[Number(seat)] }));
  }
}

/** @param {string} seat empty for the usual one */
export function actFor(seat) {
  remember(seat);
  connect();
  showChosen();
}

onClick("[data-as]", (button) => {
  dialog.close();
  actFor(button.dataset.as === facts.usual ? "" : (button.dataset.as ?? ""));
});
on("companion:connection", () => status() === "offline" && showChosen());
addEventListener("popstate", () => history.replaceState(history.state, "", address));
