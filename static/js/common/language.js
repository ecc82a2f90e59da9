// The page's language. Unless that is English, a script of the server's has brought its catalogue.

/** @typedef {Record<string, unknown>} Values */

const { lang } = document.documentElement;
/** For dates and numbers: the browser's own variety of the language, if it has one. */
export const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang.split("-")[0]) ?? lang;

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_braces, name) => `${values[name]}`);

/** @param {string} text a literal, so that it can be extracted @param {Values} values */
export const _ = (text, values = {}) => filled(`${window.catalogue?.messages[text] || text}`, values);

/** Side by side, with the language's comma. @param {string[]} items */
export const withCommas = (items) => items.join(_("{one}, {next}", { one: "", next: "" }));

/** @param {string} one @param {string} many @param {number} count */
export function ngettext(one, many, count) {
  const translated = window.catalogue?.messages[one]?.[window.catalogue.plural(count)];
  return filled(translated || (count === 1 ? one : many), { count });
}
