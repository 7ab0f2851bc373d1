// This module connects the data attributes of index.html to the state's screen and actions.

import { askConfirmation } from "./dialogs.js";
import { createSVG, findAll, getHTMLElement, isDisabled } from "./dom.js";

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpControls(server) {
  for (const button of findAll("[data-icon]")) {
    const icon = createSVG("use", { href: `#icon-${button.dataset.icon}` });
    button.prepend(createSVG("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, icon));
  }
  for (const button of findAll("[data-action]")) {
    button.addEventListener("click", async () => {
      const { action = "", confirm: question } = button.dataset;
      if (!isDisabled(button) && (!question || (await askConfirmation(question, button.textContent)))) {
        server.sendAction(action);
      }
    });
  }
  const menu = getHTMLElement("menu");
  menu.addEventListener("click", () => menu.hidePopover());
  const conditionalElements = findAll("[data-action], [data-requires], [data-screens]");
  const main = getHTMLElement("main");

  return (state) => {
    const focusedElement = document.activeElement;
    const hasScreenChanged = main.dataset.screen !== state.screen;
    main.hidden = false;
    main.dataset.screen = state.screen;
    for (const element of conditionalElements) {
      renderElement(element, state);
    }
    main.classList.toggle("is-remote", state.game?.isRemote ?? false);
    getHTMLElement("values-toggle").ariaPressed = String(state.game?.showsValues ?? false);
    getHTMLElement("new-game").classList.toggle("primary", state.game?.isOver ?? false);
    if (focusedElement?.closest("[hidden]")) {
      getHTMLElement("status").focus({ preventScroll: true });
    }
    if (hasScreenChanged) {
      scrollTo(0, 0);
    }
  };
}

/**
 * @param {HTMLElement} element
 * @param {State} state
 */
function renderElement(element, state) {
  const { action = element.dataset.requires, screens, currentOn } = element.dataset;
  const isEnabled = action === undefined || state.actions[action];
  element.hidden = isEnabled === undefined || screens?.split(" ").includes(state.screen) === false;
  if (element instanceof HTMLButtonElement) {
    element.ariaDisabled = isEnabled ? null : "true";
    element.ariaCurrent = currentOn?.split(" ").includes(state.screen) ? "page" : null;
  }
}
