// This module draws a position as SVG. It keeps the elements of unchanged cells, so only new marks are animated.

import { createBackground, createTile } from "./boardbackground.js";
import { createSVG, setText, skipUnchanged } from "./dom.js";
import { createMark } from "./marks.js";

export class BoardDrawing {
  #geometry;
  #highlightLayer = createSVG("g");
  #markLayer = createSVG("g", { class: "marks" });
  #winLayer = createSVG("g");
  #annotationLayer = createSVG("g");
  #previewLayer = createSVG("g", { class: "preview" });
  /** @type {Map<Cell, {side: Side, element: SVGElement, number: SVGElement}>} */
  #drawnMarks = new Map();

  /**
   * @param {SVGSVGElement} svg
   * @param {import("./geometry.js").Geometry} geometry
   */
  constructor(svg, geometry) {
    this.#geometry = geometry;
    const { margin, width, height } = geometry;
    svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
    svg.replaceChildren(
      createBackground(geometry),
      this.#highlightLayer,
      this.#previewLayer,
      // The winning line strikes through marks, and lies beneath stones, whose numbers it would hide.
      ...(geometry.layout.hasStones ? [this.#winLayer, this.#markLayer] : [this.#markLayer, this.#winLayer]),
      this.#annotationLayer,
    );
  }

  /** @param {BoardState} board */
  render(board) {
    this.#renderMarks(board.cells, board.lastMove, board.moves, board.winningCells);
    this.#renderWinningLine(board.winningCells);
    this.#renderAnnotations(board.annotations, board.bestMove);
  }

  /**
   * renderPreview shows a translucent mark on cell, or none if cell is 0. An aimed mark also gets crosshairs.
   * @param {Cell} cell
   * @param {Mark} side
   * @param {boolean} isAimed
   */
  renderPreview(cell, side, isAimed) {
    this.#previewLayer.replaceChildren();
    if (cell === 0 || side === ".") {
      return;
    }
    this.#previewLayer.append(this.#createGroupAt(cell, createMark(this.#geometry.layout, side)));
    if (isAimed) {
      const { x, y } = this.#geometry.getCenter(cell);
      const path = `M0 ${y}H${this.#geometry.width}M${x} 0V${this.#geometry.height}`;
      this.#previewLayer.prepend(createSVG("path", { class: "crosshairs", d: path }));
      this.#previewLayer.append(createSVG("circle", { class: "aim-ring", cx: x, cy: y, r: 62 }));
    }
  }

  /** @type {(cells: Mark[], lastMove: Cell, moves: Cell[], winningCells: Cell[]) => void} */
  #renderMarks = skipUnchanged((cells, lastMove, moves, winningCells) => {
    cells.forEach((mark, index) => {
      this.#setMark(index + 1, mark, index + 1 === lastMove);
    });
    for (const [cell, { element, number }] of this.#drawnMarks) {
      element.classList.toggle("is-dimmed", winningCells.length > 0 && !winningCells.includes(cell));
      element.classList.toggle("is-last", cell === lastMove);
      setText(number, String(moves.indexOf(cell) + 1 || ""));
    }
    if (!this.#geometry.layout.hasStones) {
      const highlightedCells = winningCells.length > 0 || lastMove === 0 ? winningCells : [lastMove];
      this.#highlightLayer.replaceChildren(
        ...highlightedCells.map((cell) => this.#createGroupAt(cell, createTile(`highlight side-${cells[cell - 1]}`))),
      );
    }
  });

  /**
   * @param {Cell} cell
   * @param {Mark} mark
   * @param {boolean} isAnimated
   */
  #setMark(cell, mark, isAnimated) {
    const drawnMark = this.#drawnMarks.get(cell);
    if (drawnMark?.side === mark) {
      return;
    }
    drawnMark?.element.remove();
    this.#drawnMarks.delete(cell);
    if (mark !== ".") {
      const element = this.#createGroupAt(cell, createMark(this.#geometry.layout, mark));
      const number = createSVG("text", { class: `move-number side-${mark}` });
      element.append(createSVG("circle", { class: "last-move", r: 13 }), number);
      element.classList.toggle("is-animated", isAnimated);
      this.#drawnMarks.set(cell, { side: mark, element, number });
      this.#markLayer.append(element);
    }
  }

  /** @type {(winningCells: Cell[]) => void} */
  #renderWinningLine = skipUnchanged((winningCells) => {
    const [start, end] = [winningCells[0], winningCells.at(-1)].map((cell) => cell && this.#geometry.getCenter(cell));
    this.#winLayer.replaceChildren();
    if (start && end) {
      const overhang = this.#geometry.layout.hasStones ? 0 : 36;
      const overhangRatio = overhang / Math.hypot(end.x - start.x, end.y - start.y);
      const [dx, dy] = [(end.x - start.x) * overhangRatio, (end.y - start.y) * overhangRatio];
      const path = { d: `M${start.x - dx} ${start.y - dy}L${end.x + dx} ${end.y + dy}`, pathLength: 1 };
      this.#winLayer.append(
        createSVG("path", { class: "winning-line outline", ...path }),
        createSVG("path", { class: "winning-line", ...path }),
      );
    }
  });

  /** @type {(annotations: Record<Cell, Annotation>, bestMove: Cell) => void} */
  #renderAnnotations = skipUnchanged((annotations, bestMove) => {
    const badges = Object.entries(annotations).map(([cell, { text, kind }]) => {
      const className = `annotation kind-${kind} ${text.length > 2 ? "is-long" : ""}`;
      const badge = createSVG("g", { class: className }, createSVG("circle", { r: 44 }), createSVG("text", {}, text));
      return this.#createGroupAt(Number(cell), badge);
    });
    if (bestMove !== 0) {
      const ring = this.#geometry.layout.hasStones
        ? createSVG("circle", { class: "best-move", r: 50 })
        : createTile("best-move");
      badges.unshift(this.#createGroupAt(bestMove, ring));
    }
    this.#annotationLayer.replaceChildren(...badges);
  });

  /**
   * @param {Cell} cell
   * @param {SVGElement} child
   */
  #createGroupAt(cell, child) {
    const { x, y } = this.#geometry.getCenter(cell);
    return createSVG("g", { transform: `translate(${x} ${y})` }, child);
  }
}
