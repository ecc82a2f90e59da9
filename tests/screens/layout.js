// Finds what is wrong with the page as it is laid out now. `audit.py` loads it, and calls `layoutFaults`.

(() => {
  // A sheet is checked alone: the page behind it is a screen of its own.
  const shown = () => document.querySelector("dialog[open]") ?? document.body;
  const all = (selector, within = shown()) => [...within.querySelectorAll(selector)];
  const named = (one) => one.localName + (one.id ? `#${one.id}` : [...one.classList].map((c) => `.${c}`).join(""));
  let culprit;
  function told({ node, owner }) {
    culprit ??= owner;
    return `“${node.data.trim().slice(0, 30)}” in ${named(owner.parentElement)} > ${named(owner)}`;
  }
  const opening = (one) => one.outerHTML.replace(/\s+/g, " ").slice(0, 120);
  // Gaia Project's map is a picture that is dragged and zoomed. Its choices are also in a list.
  const MAP = ".starmap > svg";
  const SLACK = 1.5;

  function boxesOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((box) => box.width > 0.5);
  }

  /** A line's box is taller than its letters. */
  const inkOf = ({ left, right, top, bottom, height }) => {
    return { left, right, top: top + height * 0.25, bottom: bottom - height * 0.22 };
  };
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const AXES = [
    ["overflowX", "left", "right"],
    ["overflowY", "top", "bottom"],
  ];
  const leaves = (line, box, [, start, end]) => line[start] < box[start] - SLACK || line[end] > box[end] + SLACK;

  /** What holds an element, from itself outwards: whatever cuts, scrolls or stays put. */
  function framesOf(element, known) {
    if (!element || element === document.body) return [];
    if (!known.has(element)) {
      const { overflowX, overflowY, position, textOverflow, clipPath, display } = getComputedStyle(element);
      const floats = position === "fixed" || position === "sticky";
      const cuts = (overflowX !== "visible" || overflowY !== "visible") && display !== "contents";
      const box = element.getBoundingClientRect();
      // Both are ways to leave words to screen readers.
      const hides = clipPath === "inset(50%)" || (cuts && box.width <= 1 && box.height <= 1);
      const frame = { element, box, overflowX, overflowY, floats, hides, shortens: textOverflow === "ellipsis" };
      const own = floats || cuts || hides ? [frame] : [];
      known.set(element, [...own, ...(position === "fixed" ? [] : framesOf(element.parentElement, known))]);
    }
    return known.get(element);
  }

  function texts() {
    const [walker, known, found] = [document.createTreeWalker(shown(), NodeFilter.SHOW_TEXT), new Map(), []];
    while (walker.nextNode()) {
      const {
        currentNode: node,
        currentNode: { parentElement: owner },
      } = walker;
      if (!node.data.trim() || owner.closest(MAP)) continue;
      if (!owner.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      const [frames, lines] = [framesOf(owner, known), boxesOf(node).map(inkOf)];
      if (!lines.length || frames.some((frame) => frame.hides)) continue;
      found.push({ node, owner, frames, lines, size: Number.parseFloat(getComputedStyle(owner).fontSize) });
    }
    return found;
  }

  /** Whether part of it cannot be seen, even by scrolling. An ellipsis may shorten it, if some letters are left. */
  function isClipped({ frames, lines, size }) {
    return AXES.some((axis) => {
      const [overflow, start] = axis;
      for (const frame of frames.filter((each) => each[overflow] !== "visible")) {
        if (["auto", "scroll"].includes(frame[overflow])) return false;
        if (!lines.some((line) => leaves(line, frame.box, axis))) continue;
        return !(frame.shortens && start === "left" && frame.box.width >= size * 1.5);
      }
      return start === "left" && lines.some((line) => leaves(line, { left: -scrollX, right: innerWidth }, axis));
    });
  }

  /** Its lines, less what is cut off or scrolled away inside `outer`. */
  function inView({ frames, lines }, outer) {
    const inner = frames.filter((frame) => frame.overflowX !== "visible" && !frame.element.contains(outer));
    return lines.map((line) => inner.reduce((left, frame) => common(left, frame.box), line)).filter(hasArea);
  }

  function spills(text) {
    const holder = text.owner.closest("button, .button, summary, td, th");
    if (!holder || getComputedStyle(text.owner).position === "absolute") return false;
    const box = holder.getBoundingClientRect();
    return box.width > 0 && inView(text, holder.parentElement).some((line) => AXES.some((by) => leaves(line, box, by)));
  }

  /** What stays put lies over the page by design, so only texts that move together are compared. */
  function overlapping(found) {
    const layerOf = ({ frames }) => frames.find((frame) => frame.floats)?.element;
    const touch = (some, others) => some.some((line) => others.some((other) => hasArea(common(line, other))));
    const topOf = ({ lines }) => Math.min(...lines.map((line) => line.top));
    const sorted = found.map((text) => ({ ...text, top: topOf(text) })).sort((one, other) => one.top - other.top);
    return sorted.flatMap((one, index) => {
      const [bottom, pairs] = [Math.max(...one.lines.map((line) => line.bottom)), []];
      for (let next = index + 1; sorted[next]?.top < bottom; next += 1) {
        const other = sorted[next];
        if (layerOf(one) !== layerOf(other) || !touch(one.lines, other.lines)) continue;
        if (touch(inView(one, other.owner), inView(other, one.owner))) pairs.push(`${told(one)} and ${told(other)}`);
      }
      return pairs;
    });
  }

  /** A word may break only if it is long for this screen, and then not into a column of a few letters. */
  function isSqueezed({ node, lines, size }) {
    if (lines.length < 2) return false;
    return [...node.data.matchAll(/[\p{Script=Latin}\d]{2,}/gu)].some(({ 0: word, index }) => {
      // After a soft hyphen, the first letter's boxes include the hyphen that is drawn on the line above.
      const from = node.data[index - 1] === "\u00ad" ? index + 1 : index;
      const pieces = boxesOf(node, from, index + word.length);
      const widths = pieces.map((box) => box.width);
      const whole = widths.reduce((sum, width) => sum + width, 0);
      const broken = pieces.some((box) => box.top > pieces[0].top + SLACK);
      return broken && (whole < Math.min(innerWidth, 400) / 3 || Math.max(...widths) < size * 2.5);
    });
  }

  const sideways = () =>
    all("html, #sheet-body, footer", document)
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .map(named);

  /** What stays put while the page scrolls must leave room for the page. */
  function crowding() {
    const stuck = all("#scores, #foot:not(:has(.problem))").filter(
      (one) => getComputedStyle(one).position === "sticky",
    );
    return stuck.reduce((sum, one) => sum + one.offsetHeight, 0) > innerHeight * 0.6 ? stuck.map(named) : [];
  }

  const controls = () =>
    all("button, a.button, summary, select, input, [role=button], [data-tap]:not(path), [hx-get]").filter(
      (control) => control.checkVisibility() && !control.disabled,
    );

  function isTooSmall(control) {
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    return !control.closest("svg, .unseen") && Math.min(width, height) < 43.5;
  }

  const CHECKS = {
    clipped: (found) => found.filter(isClipped).map(told),
    spills: (found) => found.filter(spills).map(told),
    overlaps: overlapping,
    squeezed: (found) => found.filter(isSqueezed).map(told),
    "under 12 px": (found) => found.filter(({ size, owner }) => size < 12 && !owner.closest(".paper")).map(told),
    "scrolls sideways": sideways,
    crowded: crowding,
    "too small to tap": () => controls().filter(isTooSmall).map(opening),
    "no keyboard": () =>
      controls()
        .filter((control) => control.tabIndex < 0 && !control.closest(MAP))
        .map(opening),
  };

  /** Pairs of a kind of fault and where it is. It scrolls to the first, for a picture. */
  window.layoutFaults = (kinds) => {
    culprit = undefined;
    const found = texts();
    const faults = kinds.flatMap((kind) => CHECKS[kind](found).map((where) => [kind, where]));
    culprit?.scrollIntoView({ block: "center" });
    return faults;
  };
})();
