// This module maps cells to the coordinates of the board's drawing, whose origin is the first cell's corner on screen.

export const CELL_SIZE = 100;

export class Geometry {
  /** @param {BoardLayout} layout */
  constructor(layout) {
    this.layout = layout;
    this.width = layout.columnCount * CELL_SIZE;
    this.height = layout.rowCount * CELL_SIZE;
    this.longerSide = Math.max(this.width, this.height);
    const labelMarginRatio = layout.hasStones ? 0.038 : 0.055;
    /** margin surrounds the cells, and holds the axis labels. */
    this.margin = this.longerSide * (layout.hasAxisLabels ? labelMarginRatio : 0.016);
  }

  /**
   * locateCell returns the row and column of cell on screen, counted from 0 at the top left.
   * @param {Cell} cell
   */
  locateCell(cell) {
    const { columnCount } = this.layout;
    return { row: this.#flipRow(Math.floor((cell - 1) / columnCount)), column: (cell - 1) % columnCount };
  }

  /**
   * getCell is the inverse of locateCell. It clamps row and column to the board.
   * @param {number} row
   * @param {number} column
   */
  getCell(row, column) {
    const { columnCount, rowCount } = this.layout;
    return this.#flipRow(clampIndex(row, rowCount)) * columnCount + clampIndex(column, columnCount) + 1;
  }

  /** @param {Cell} cell */
  getCenter(cell) {
    const { row, column } = this.locateCell(cell);
    return { x: (column + 0.5) * CELL_SIZE, y: (row + 0.5) * CELL_SIZE };
  }

  /** @param {Cell} cell */
  getCellName(cell) {
    return this.layout.cellNames[cell - 1] ?? "";
  }

  /** @param {number} row */
  #flipRow(row) {
    return this.layout.isRowOneAtBottom ? this.layout.rowCount - 1 - row : row;
  }
}

/**
 * @param {number} index
 * @param {number} length
 */
export function clampIndex(index, length) {
  return Math.max(0, Math.min(index, length - 1));
}
