// This module lists the game's moves, with each variation after the move that it replaces.

import { createElement, createHiddenText, getHTMLElement, skipUnchanged } from "./dom.js";
import { createMarkIcon, getMarkName } from "./marks.js";

const SYMBOL_BY_JUDGEMENT = { mistake: "?", blunder: "??" };

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpMoveList(server) {
  const list = getHTMLElement("move-list");
  /** @type {Map<string, HTMLButtonElement>} buttonsByPath has the moves of each path, joined by commas, as its key. */
  const buttonsByPath = new Map();
  /** @type {HTMLButtonElement | undefined} */
  let currentButton;
  let isNavigable = false;

  /**
   * @param {ListedMove[]} moves
   * @param {Cell[]} pathBefore
   * @param {Side} opener
   * @param {BoardLayout} layout
   * @returns {HTMLElement[]}
   */
  function createLine(moves, pathBefore, opener, layout) {
    let path = pathBefore;
    return moves.flatMap((move) => {
      const variations = (move.variations ?? []).map((variation) =>
        createElement("div", { class: "variation" }, ...createLine(variation, path, opener, layout)),
      );
      if (move.cell === 0) {
        return variations;
      }
      const movePath = [...path, move.cell];
      const button = createMoveButton(move, path.length, opener, layout);
      button.addEventListener("click", () => isNavigable && server.sendAction("goToPath", { path: movePath }));
      buttonsByPath.set(String(movePath), button);
      path = movePath;
      return [button, ...variations];
    });
  }

  /** @type {ListedMove[]} */
  let listedMoves = [];
  /** @type {(opener: Side, layout: BoardLayout) => void} */
  const clearIfChanged = skipUnchanged(() => {
    listedMoves = [];
  });

  /**
   * renderMoves only appends if moves continues the listed ones, as it does after each move of a game.
   * @param {ListedMove[]} moves
   * @param {Side} opener
   * @param {BoardLayout} layout
   */
  function renderMoves(moves, opener, layout) {
    clearIfChanged(opener, layout);
    const isContinuation = JSON.stringify(moves.slice(0, listedMoves.length)) === JSON.stringify(listedMoves);
    const keptPath = isContinuation ? listedMoves.map((move) => move.cell) : [];
    if (keptPath.length === 0) {
      buttonsByPath.clear();
      list.replaceChildren();
    }
    list.append(...createLine(moves.slice(keptPath.length), keptPath, opener, layout));
    listedMoves = moves;
  }

  return ({ moveList, board, actions }) => {
    list.hidden = !moveList?.moves.length;
    if (!moveList || !board) {
      return;
    }
    const hadFocus = list.contains(document.activeElement);
    isNavigable = actions.goToPath ?? false;
    renderMoves(moveList.moves, moveList.opener, board.layout);
    // The list is one tab stop: the current move, or the first one at the start of the game.
    const button = buttonsByPath.get(String(moveList.currentPath)) ?? list.querySelector("button") ?? undefined;
    if (button !== currentButton) {
      currentButton?.removeAttribute("aria-current");
      currentButton?.setAttribute("tabindex", "-1");
      currentButton = button;
      button?.setAttribute("tabindex", "0");
      requestAnimationFrame(() => list.scrollTo({ top: (button?.offsetTop ?? 0) - list.clientHeight / 2 }));
      if (hadFocus) {
        button?.focus({ preventScroll: true });
      }
    }
    button?.setAttribute("aria-current", String(moveList.currentPath.length > 0));
  };
}

/**
 * @param {ListedMove} move
 * @param {number} ply
 * @param {Side} opener
 * @param {BoardLayout} layout
 */
function createMoveButton({ cell, judgement, hasComment }, ply, opener, layout) {
  const side = (opener === "X") === (ply % 2 === 0) ? "X" : "O";
  const symbols = (judgement ? SYMBOL_BY_JUDGEMENT[judgement] : "") + (hasComment ? "*" : "");
  return createElement(
    "button",
    { type: "button", tabindex: -1, class: judgement ?? "" },
    createElement("small", {}, String(ply + 1)),
    createMarkIcon(layout, side),
    createHiddenText(getMarkName(layout, side)),
    layout.cellNames[cell - 1] + symbols,
    createHiddenText([judgement, hasComment && "with a comment"].filter(Boolean).join(", ")),
  );
}
