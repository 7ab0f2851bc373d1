// This module is the transparent table over the board's drawing. It takes the input, and is what a screen reader reads.

import { createElement } from "./dom.js";
import { getMarkName } from "./marks.js";

/** In a cell narrower than FINGERTIP_WIDTH_PX, the first tap only aims. */
const FINGERTIP_WIDTH_PX = 40;

/** @type {Record<string, [rowDelta: number, columnDelta: number]>} */
const DELTA_BY_KEY = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

/**
 * onPoint receives the cell under the mouse, the keyboard's focus or the aim, or 0 for none.
 * @typedef {{onChoose: (cell: Cell) => void, onPoint: (cell: Cell, isAimed: boolean) => void}} GridListeners
 */

export class BoardGrid {
  #geometry;
  #listeners;
  /** @type {Map<Cell, HTMLTableCellElement>} */
  #cellElements = new Map();
  #aimedCell = 0;
  #isTouchInput = false;

  /**
   * @param {HTMLTableElement} table
   * @param {import("./geometry.js").Geometry} geometry
   * @param {GridListeners} listeners
   */
  constructor(table, geometry, listeners) {
    this.#geometry = geometry;
    this.#listeners = listeners;
    const { rowCount, columnCount } = geometry.layout;
    const rows = Array.from({ length: rowCount }, (_, row) => {
      const cells = Array.from({ length: columnCount }, (_, column) => this.#createCell(geometry.getCell(row, column)));
      return createElement("tr", {}, ...cells);
    });
    table.role = "grid";
    table.replaceChildren(createElement("tbody", {}, ...rows));
    this.#setTabStop(geometry.getCell(Math.floor(rowCount / 2), Math.floor(columnCount / 2)));
  }

  /** @param {BoardState} board */
  render(board) {
    for (const [cell, element] of this.#cellElements) {
      const label = this.#describeCell(board, cell);
      if (element.ariaLabel !== label) {
        element.ariaLabel = label;
        element.classList.toggle("is-empty", board.cells[cell - 1] === ".");
      }
    }
  }

  clearAim() {
    if (this.#aimedCell !== 0) {
      this.#point(0, false);
    }
  }

  /**
   * @param {BoardState} board
   * @param {Cell} cell
   */
  #describeCell(board, cell) {
    const mark = board.cells[cell - 1] ?? ".";
    return [
      this.#geometry.getCellName(cell),
      mark === "." ? "empty" : getMarkName(board.layout, mark),
      cell === board.lastMove && "last move",
      board.winningCells.includes(cell) && "winning line",
      cell === board.bestMove && "best move",
      board.annotations[cell]?.text,
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** @param {Cell} cell */
  #createCell(cell) {
    const element = createElement("td", { tabindex: -1, "data-cell": cell });
    element.addEventListener("pointerdown", (event) => {
      this.#isTouchInput = event.pointerType === "touch";
    });
    // A click does not focus the board, so the arrow keys go on stepping through the moves.
    element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) {
        document.activeElement.blur();
      }
    });
    element.addEventListener("click", () => this.#handleClick(cell, element));
    element.addEventListener("pointerenter", (event) => event.pointerType === "touch" || this.#point(cell, false));
    element.addEventListener("pointerleave", (event) => event.pointerType === "touch" || this.#point(0, false));
    element.addEventListener("focus", () => {
      this.#setTabStop(cell);
      this.#point(cell, false);
    });
    element.addEventListener("blur", () => this.#point(0, false));
    element.addEventListener("keydown", (event) => this.#handleKey(cell, event));
    this.#cellElements.set(cell, element);
    return element;
  }

  /**
   * @param {Cell} cell
   * @param {HTMLElement} element
   */
  #handleClick(cell, element) {
    const needsAim = this.#isTouchInput && element.offsetWidth < FINGERTIP_WIDTH_PX;
    this.#isTouchInput = false;
    if (needsAim && cell !== this.#aimedCell) {
      this.#point(cell, true);
    } else {
      this.clearAim();
      this.#listeners.onChoose(cell);
    }
  }

  /**
   * @param {Cell} cell
   * @param {KeyboardEvent} event
   */
  #handleKey(cell, event) {
    const delta = DELTA_BY_KEY[event.key];
    if (delta && !event.altKey && !event.metaKey) {
      const { row, column } = this.#geometry.locateCell(cell);
      this.#cellElements.get(this.#geometry.getCell(row + delta[0], column + delta[1]))?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" || event.key === " ") {
      this.#listeners.onChoose(cell);
      event.preventDefault();
    }
  }

  /**
   * @param {Cell} cell
   * @param {boolean} isAimed
   */
  #point(cell, isAimed) {
    this.#aimedCell = isAimed ? cell : 0;
    this.#listeners.onPoint(cell, isAimed);
  }

  /** @param {Cell} tabStopCell */
  #setTabStop(tabStopCell) {
    for (const [cell, element] of this.#cellElements) {
      element.tabIndex = cell === tabStopCell ? 0 : -1;
    }
  }
}
