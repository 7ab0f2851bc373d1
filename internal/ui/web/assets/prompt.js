// This module shows what waits for a player's answer. The buttons that answer an offer are in index.html.

import { createElement, getHTMLElement, setText, skipUnchanged } from "./dom.js";

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpPrompt(server) {
  const choiceRow = getHTMLElement("swap2-choices");
  const renderChoices = skipUnchanged((/** @type {PromptState["swap2Choices"]} */ choices) => {
    if (choiceRow.contains(document.activeElement)) {
      getHTMLElement("status").focus({ preventScroll: true });
    }
    choiceRow.replaceChildren();
    for (const [index, { choice, label }] of choices.entries()) {
      const attributes = { type: "button", class: "button primary", "aria-keyshortcuts": index + 1 };
      const button = createElement("button", attributes, label);
      button.addEventListener("click", () => server.sendAction("chooseSide", { choice }));
      choiceRow.append(button);
    }
  });
  return ({ game }) => {
    setText(getHTMLElement("prompt-text"), game?.prompt.text ?? "");
    renderChoices(game?.prompt.swap2Choices ?? []);
  };
}
