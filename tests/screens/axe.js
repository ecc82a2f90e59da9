// What axe-core rates serious or critical. `audit.py` loads it after axe-core, and calls `axeFaults`.

(() => {
  const OF_COLOURS = ["color-contrast", "link-in-text-block"];
  // A sheet is checked alone: the page behind it is a screen of its own.
  const sheet = () => document.querySelector("dialog[open]");
  const OPTIONS = { resultTypes: ["violations", "incomplete"], preload: false, selectors: false, elementRef: true };
  // By default axe-core takes a text of one character for an icon. Here it is a score or a count.
  const checks = { "color-contrast": { options: { ignoreLength: true } } };

  /** axe-core would map out the whole board behind a sheet, so that is hidden meanwhile. */
  async function run(within, runOnly) {
    const board = sheet() && document.querySelector("#live main");
    board?.style.setProperty("display", "none");
    const found = await axe.run(within, { ...OPTIONS, checks, runOnly });
    board?.style.removeProperty("display");
    return found;
  }

  const told = ({ violations }) =>
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => [id, html.slice(0, 120)]));
  const named = (one) => `${one.localName}.${one.classList} ${one.matches(":disabled, [aria-disabled=true] *, a *")}`;
  const hasText = (one) => [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  /** Whatever paints or fades an element, from itself outwards. */
  function groundOf(one, known) {
    if (!one) return "";
    if (!known.has(one)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(one);
      const paint = `${backgroundColor} ${backgroundImage} ${opacity}`;
      const own = paint === "rgba(0, 0, 0, 0) none 1" ? "" : `${named(one)} ${paint};`;
      known.set(one, own + groundOf(one.parentElement, known));
    }
    return known.get(one);
  }

  let samples = [];

  window.axeFaults = {
    /** Colours are slow to judge, so one text stands for all that are of its kind, in its colour and on its ground. */
    likenesses() {
      const known = new Map();
      const likeness = (one) => {
        const { color, fontSize, fontWeight } = getComputedStyle(one);
        return [named(one), named(one.parentElement), color, fontSize, fontWeight, groundOf(one, known)].join();
      };
      const texts = [...(sheet() ?? document).querySelectorAll("*")].filter(
        (one) => hasText(one) && one.checkVisibility(),
      );
      const found = new Map(texts.reverse().map((one) => [likeness(one), one]));
      samples = [...found.values()];
      return [...found.keys()];
    },

    /** The faults of the likenesses with these numbers, and those of the numbers that leave no doubt. */
    async ofColours(numbers) {
      const found = await run(
        numbers.map((number) => samples[number]),
        OF_COLOURS,
      );
      const doubtful = [...found.violations, ...found.incomplete].flatMap(({ nodes }) =>
        nodes.map((node) => node.element),
      );
      return [told(found), numbers.filter((number) => !doubtful.includes(samples[number]))];
    },

    async ofAllElse() {
      const usual = axe._audit.rules.filter(({ enabled, tags }) => enabled !== false && !tags.includes("experimental"));
      const grave = usual.filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id }) => id);
      return told(
        await run(
          sheet() ?? document,
          grave.filter((id) => !OF_COLOURS.includes(id)),
        ),
      );
    },
  };
})();
