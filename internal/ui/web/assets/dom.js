// This module finds and creates elements. Text from the state reaches the page only as text nodes and attributes.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * getElement returns the element with id, which must be an instance of type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function getElement(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new TypeError(`#${id} is not an instance of ${type.name}`);
  }
  return element;
}

/** @param {string} id */
export function getHTMLElement(id) {
  return getElement(id, HTMLElement);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function createElement(tag, attributes = {}, ...children) {
  return fillElement(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function createSVG(tag, attributes = {}, ...children) {
  return fillElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * setText leaves element alone if it has text already, so that a selection in it lasts and nothing is announced twice.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @param {string[]} paragraphs */
export function createParagraphs(paragraphs) {
  return paragraphs.map((paragraph) => createElement("p", {}, paragraph));
}

/**
 * skipUnchanged wraps render, which is then called only if its arguments differ as JSON from those of the last call.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => void} render
 * @returns {(...args: Arguments) => void}
 */
export function skipUnchanged(render) {
  let lastJSON = "";
  return (...args) => {
    const json = JSON.stringify(args);
    if (json !== lastJSON) {
      lastJSON = json;
      render(...args);
    }
  };
}

/**
 * isDisabled reads aria-disabled, which the page uses because a disabled button would lose the keyboard's focus.
 * @param {Element} control
 */
export function isDisabled(control) {
  return control.ariaDisabled === "true";
}

/**
 * createHiddenText returns text that is only for a screen reader.
 * @param {string} text
 */
export function createHiddenText(text) {
  return createElement("span", { class: "visually-hidden" }, text);
}

/**
 * copySelection copies the selected text, and returns a sentence on the result.
 * navigator.clipboard would need a secure context, which a guest's page is not.
 */
export function copySelection() {
  return document.execCommand("copy") ? "Copied." : "The text is selected, for you to copy.";
}
