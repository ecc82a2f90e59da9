// Finding elements, and listening to the document.

/** An element that the page always has. @param {string} selector @param {ParentNode} root */
export const find = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** @param {string} selector @param {ParentNode} root */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** @param {Event} event @param {string} selector */
export const hit = ({ target }, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {string} selector of a `<template>` */
export const copyOf = (selector) =>
  /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (find(selector)).content.children[0].cloneNode(true));

/** @template {keyof DocumentEventMap} N @param {N} name @param {(event: DocumentEventMap[N]) => unknown} listener */
export const on = (name, listener) => document.addEventListener(name, listener);

/** Acts on a click within any element that matches. @param {string} selector @param {(element: HTMLElement) => unknown} act */
export const onClick = (selector, act) =>
  on("click", (event) => {
    const element = hit(event, selector);
    if (element) act(element);
  });

/** @param {keyof DocumentEventMap} name @param {unknown} [detail] */
export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
