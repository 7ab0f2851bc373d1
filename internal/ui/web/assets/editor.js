// This module is the position editor's panel: which mark a tap places, and the side to move.

import { createRadioButton } from "./choices.js";
import { getField } from "./dialogs.js";
import { getElement, getHTMLElement, skipUnchanged } from "./dom.js";
import { createMarkIcon, getMarkName } from "./marks.js";

/** @returns {Side} */
export function getEditorSide() {
  return document.querySelector("#editor-marks [value=O]:checked") ? "O" : "X";
}

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpEditor(server) {
  const form = getElement("editor", HTMLFormElement);
  const turnChoices = getHTMLElement("editor-turns");
  turnChoices.addEventListener("change", () => server.sendAction("setTurn", { side: getField(form, "turn").value }));
  const renderChoices = skipUnchanged((/** @type {BoardLayout} */ layout) => {
    getHTMLElement("editor-marks").replaceChildren(...createSideChoices("placedSide", layout));
    turnChoices.replaceChildren(...createSideChoices("turn", layout));
    getField(form, "placedSide").value = "X";
  });
  return ({ screen, board }) => {
    if (screen === "editor" && board) {
      renderChoices(board.layout);
      getField(form, "turn").value = board.turn;
    }
  };
}

/**
 * @param {string} name
 * @param {BoardLayout} layout
 */
function createSideChoices(name, layout) {
  return /** @type {const} */ (["X", "O"]).map((side) =>
    createRadioButton(name, side, createMarkIcon(layout, side), getMarkName(layout, side)),
  );
}
