// A result as a picture and as text. Plain http has no clipboard and no Web Share, so neither is relied on.

import { all, find, onClick } from "../common/dom.js";

/** @typedef {[place: string, name: string, role: string, score: string, won: boolean]} Row */
/** @typedef {{title: string, about: string, verdict: string, rows: Row[]}} Card */

const [WIDTH, MARGIN, ROW, HEAD, FOOT] = [1080, 72, 124, 340, 120];
const [TEXT, DIM, GOLD] = ["#f6f1e4", "#a3aec5", "#ffd98a"];

/** @param {Card} card */
function draw({ title, about, verdict, rows }) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: HEAD + ROW * rows.length + FOOT,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const glow = pen.createRadialGradient(WIDTH / 2, 0, 0, WIDTH / 2, 0, 900);
  glow.addColorStop(0, "#202b44");
  glow.addColorStop(1, "#0a0f1c");
  pen.fillStyle = glow;
  pen.fillRect(0, 0, canvas.width, canvas.height);

  /** Smaller if it is too long, and then cut short.
   * @param {string} text @param {[x: number, y: number, room: number]} at @param {number} size
   * @param {string} colour @param {CanvasTextAlign} align */
  function write(text, [x, y, room], size, colour, align, weight = 700) {
    Object.assign(pen, { font: `${weight} ${size}px system-ui, sans-serif`, fillStyle: colour, textAlign: align });
    const scale = Math.max(0.6, Math.min(1, room / pen.measureText(text).width));
    pen.font = `${weight} ${Math.floor(size * scale)}px system-ui, sans-serif`;
    let shown = text;
    for (const letters = [...text]; letters.length && pen.measureText(shown).width > room; letters.pop()) {
      shown = `${letters.join("")}…`;
    }
    pen.fillText(shown, x, y);
  }

  const inner = WIDTH - 2 * MARGIN;
  write(title, [WIDTH / 2, 120, inner], 68, TEXT, "center");
  write(about, [WIDTH / 2, 180, inner], 36, DIM, "center", 400);
  write(verdict, [WIDTH / 2, 285, inner], 64, GOLD, "center");
  rows.forEach(([place, name, role, score, won], index) => {
    const [top, left] = [HEAD + ROW * index, MARGIN + (place ? 150 : 28)];
    pen.fillStyle = won ? "#33415f" : "#141c2e";
    pen.fillRect(MARGIN, top, inner, ROW - 12);
    write(place, [MARGIN + 28, top + 70, 110], 40, DIM, "left", 400);
    write(name, [left, top + (role ? 54 : 73), 750 - left], 48, won ? GOLD : TEXT, "left");
    write(role, [left, top + 94, 750 - left], 30, DIM, "left", 400);
    write(score, [WIDTH - MARGIN - 28, top + 78, 210], 64, won ? GOLD : TEXT, "right");
  });
  write("Table Companion", [WIDTH / 2, canvas.height - 48, inner], 30, DIM, "center", 400);
  return canvas;
}

for (const image of all("img[data-card]")) {
  draw(JSON.parse(image.dataset.card ?? "")).toBlob((blob) => {
    if (!blob) return;
    image.setAttribute("src", URL.createObjectURL(blob));
    find("#save-picture").setAttribute("href", image.getAttribute("src") ?? "");
  });
}

onClick("[data-copy]", (button) => {
  const text = /** @type {HTMLTextAreaElement} */ (find("#result-text"));
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  find("span", button).textContent = document.execCommand("copy") ? "Copied" : "Copy the text below";
});
