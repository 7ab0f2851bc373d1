// This module joins the board's drawing and its input grid, and rebuilds both when the layout changes.

import { BoardDrawing } from "./boarddrawing.js";
import { BoardGrid } from "./boardgrid.js";
import { getElement, getHTMLElement, setText, skipUnchanged } from "./dom.js";
import { getEditorSide } from "./editor.js";
import { Geometry } from "./geometry.js";

/**
 * @param {import("./server.js").Server} server
 * @returns {Renderer}
 */
export function setUpBoard(server) {
  /** @type {Board} */
  let board;
  const renderLayout = skipUnchanged((/** @type {BoardLayout} */ layout) => {
    board = new Board(server, layout);
  });
  return (state) => {
    getHTMLElement("board-area").hidden = !state.board;
    if (state.board) {
      renderLayout(state.board.layout);
      board.render({ ...state, board: state.board });
    }
  };
}

class Board {
  #server;
  #drawing;
  #grid;
  #table = getElement("board-grid", HTMLTableElement);
  /** @type {(State & {board: BoardState}) | undefined} */
  #state;
  #pointedCell = 0;
  #isAimed = false;

  /**
   * @param {import("./server.js").Server} server
   * @param {BoardLayout} layout
   */
  constructor(server, layout) {
    const geometry = new Geometry(layout);
    this.#server = server;
    this.#drawing = new BoardDrawing(getElement("board-drawing", SVGSVGElement), geometry);
    this.#grid = new BoardGrid(this.#table, geometry, {
      onChoose: (cell) => this.#chooseCell(cell),
      onPoint: (cell, isAimed) => {
        this.#pointedCell = cell;
        this.#isAimed = isAimed;
        this.#renderPointedCell();
      },
    });
    const main = getHTMLElement("main");
    main.classList.toggle("has-stones", layout.hasStones);
    main.style.setProperty("--cells-width", String(geometry.width));
    main.style.setProperty("--cells-height", String(geometry.height));
    main.style.setProperty("--margin", String(geometry.margin));
  }

  /** @param {State & {board: BoardState}} state */
  render(state) {
    if (String(state.board.cells) !== String(this.#state?.board.cells)) {
      this.#grid.clearAim();
    }
    this.#state = state;
    this.#table.ariaLabel = `Board: ${state.title}`;
    this.#table.classList.toggle("is-playable", state.board.turn !== ".");
    this.#drawing.render(state.board);
    this.#grid.render(state.board);
    this.#renderPointedCell();
  }

  /** @param {Cell} cell */
  #chooseCell(cell) {
    if (this.#state?.actions.chooseCell) {
      this.#server.sendAction("chooseCell", { cell, side: this.#getPlacedSide() });
    }
  }

  /** @returns {Mark} */
  #getPlacedSide() {
    return this.#state?.screen === "editor" ? getEditorSide() : (this.#state?.board.turn ?? ".");
  }

  #renderPointedCell() {
    const cell = this.#pointedCell;
    const isOccupied = this.#state?.board.cells[cell - 1] !== ".";
    this.#drawing.renderPreview(isOccupied && !this.#isAimed ? 0 : cell, this.#getPlacedSide(), this.#isAimed);
    const cellName = this.#state?.board.layout.cellNames[cell - 1];
    const isAimShown = this.#isAimed && this.#getPlacedSide() !== ".";
    setText(getHTMLElement("aim-help"), isAimShown ? `Tap ${cellName} again to confirm.` : "");
    const explanation = getHTMLElement("move-explanation");
    setText(explanation, this.#state?.game?.moveExplanations[cell] ?? "");
  }
}
