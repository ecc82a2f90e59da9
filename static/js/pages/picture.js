// A result as a picture and as text. Plain http has no clipboard and no Web Share, so neither is relied on.

import { all, find, onClick } from "../common/dom.js";
import { _ } from "../common/language.js";

/** @typedef {[place: string, name: string, role: string, score: string, won: boolean]} Row */
/** @typedef {{title: string, about: string, verdict: string, rows: Row[]}} Card */

const [WIDTH, MARGIN, ROW, HEAD, FOOT] = [1080, 72, 124, 340, 120];
const [TEXT, DIM, GOLD] = ["#f6f1e4", "#a3aec5", "#ffd98a"];

/** The game's board as an image, which has to carry the page's symbols and styles within itself. */
async function finalBoard() {
  const svg = /** @type {SVGSVGElement | undefined} */ (
    document.querySelector("#final-board svg:not(.sprite)")?.cloneNode(true)
  );
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  const scale = (WIDTH - MARGIN) / Math.max(width, height);
  svg.setAttribute("width", `${width * scale}`);
  svg.setAttribute("height", `${height * scale}`);
  svg.prepend(...all(".sprite").flatMap((sprite) => [...sprite.cloneNode(true).childNodes]));
  // Without the rules for other media, it has the dark theme, as the rest of the picture does.
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  const styles = rules.filter((rule) => rule instanceof CSSStyleRule).map((rule) => rule.cssText);
  const text = new XMLSerializer().serializeToString(svg);
  const styled = text.replace(/<\/svg>$/, () => `<style><![CDATA[${styles.join("")}]]></style></svg>`);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([styled], { type: "image/svg+xml" }));
  await image.decode();
  return image;
}

/** @param {Card} card @param {HTMLImageElement} [board] */
function draw({ title, about, verdict, rows }, board) {
  const bottom = HEAD + ROW * rows.length;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: bottom + (board ? board.height + MARGIN / 2 : 0) + FOOT,
  });
  // It decides between the Chinese, Japanese and Korean shapes of a character.
  canvas.lang = document.documentElement.lang;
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
  if (board) pen.drawImage(board, (WIDTH - board.width) / 2, bottom + MARGIN / 2);
  write("Table Companion", [WIDTH / 2, canvas.height - 48, inner], 30, DIM, "center", 400);
  return canvas;
}

/** @param {HTMLElement} image */
async function show(image) {
  draw(JSON.parse(image.dataset.card ?? ""), await finalBoard()).toBlob((blob) => {
    if (!blob) return;
    image.setAttribute("src", URL.createObjectURL(blob));
    find("#save-picture").setAttribute("href", image.getAttribute("src") ?? "");
  });
}

all("img[data-card]").forEach(show);

onClick("[data-copy]", (button) => {
  const text = /** @type {HTMLTextAreaElement} */ (find("#result-text"));
  text.focus({ preventScroll: true });
  text.setSelectionRange(0, text.value.length);
  find("span", button).textContent = document.execCommand("copy") ? _("Copied") : _("Copy the text below");
});
