// This module creates the radio buttons and pictures that choose a board, a level or a side.

import { createElement, createSVG, getHTMLElement, skipUnchanged } from "./dom.js";

/**
 * setUpBoardChoices offers the preset boards beside a game that has not begun.
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpBoardChoices(server) {
  const container = getHTMLElement("quick-boards");
  const createButtons = skipUnchanged((/** @type {BoardChoice[]} */ choices) => {
    container.replaceChildren();
    for (const choice of choices) {
      const button = createElement("button", { type: "button", value: choice.size }, ...createBoardLabel(choice));
      button.addEventListener("click", () => server.sendAction("chooseBoard", { size: choice.size }));
      container.append(button);
    }
  });
  return ({ game, board }) => {
    if (game && board) {
      createButtons(game.boardChoices);
      for (const button of container.querySelectorAll("button")) {
        const size = Number(button.value);
        button.ariaPressed = String(size === board.layout.columnCount && size === board.layout.rowCount);
      }
    }
  };
}

/**
 * @param {string} name
 * @param {string | number} value
 * @param {(Node | string)[]} label
 */
export function createRadioButton(name, value, ...label) {
  return createElement("label", {}, createElement("input", { type: "radio", name, value }), ...label);
}

/** @param {SettingsDialog} settings */
export function createLevelChoices(settings) {
  return settings.computerOpponents.map(({ opponent, name, level }) => {
    const number = level === 0 ? [] : [createElement("b", {}, String(level)), " "];
    const caption = opponent === String(level) ? [] : [createElement("small", {}, name)];
    return createRadioButton("level", opponent, ...number, ...caption);
  });
}

/** @param {BoardChoice} choice */
export function createBoardLabel(choice) {
  return [createThumbnail(choice), createElement("b", {}, choice.name), " ", createElement("small", {}, choice.goal)];
}

/**
 * createThumbnail draws a small picture of a board, with a few marks on it.
 * @param {BoardChoice} choice
 */
function createThumbnail({ size, hasStones }) {
  const cellCount = Math.min(size, 6);
  let lines = "";
  for (let offset = hasStones ? 0.5 : 1; offset < cellCount; offset++) {
    lines += `M${offset} 0V${cellCount}M0 ${offset}H${cellCount}`;
  }
  const center = Math.floor(cellCount / 2) + 0.5;
  const marks = hasStones
    ? [
        createSVG("path", { class: "black-stones", d: "M1.5 4.5h0m1-1h0m1-1h0" }),
        createSVG("path", { class: "white-stones", d: "M2.5 2.5h0m1 1h0m1-2h0" }),
      ]
    : [
        createSVG("path", { class: "side-X", d: `M${center - 0.22} ${center - 0.22}l.44.44m0-.44-.44.44` }),
        createSVG("circle", { class: "side-O", cx: center - 1, cy: center - 1, r: 0.25 }),
      ];
  return createSVG(
    "svg",
    { class: `thumbnail ${hasStones ? "is-wood" : ""}`, viewBox: `0 0 ${cellCount} ${cellCount}`, "aria-hidden": true },
    createSVG("path", { class: "thumbnail-lines", d: lines }),
    ...marks,
  );
}
