// This module draws the empty board: its tiles or lines, and its labels.

import { createSVG } from "./dom.js";
import { CELL_SIZE } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

/** @param {Geometry} geometry */
export function createBackground(geometry) {
  const { hasStones, hasAxisLabels } = geometry.layout;
  return createSVG(
    "g",
    {},
    ...(hasStones ? createGridLines(geometry) : createTiles(geometry)),
    ...(hasAxisLabels ? createAxisLabels(geometry) : createCellNumbers(geometry)),
  );
}

/**
 * createTile returns the rounded square of a cell, centered on x and y.
 * @param {string} className
 */
export function createTile(className, x = 0, y = 0) {
  return createSVG("rect", { class: className, x: x - 46.5, y: y - 46.5, width: 93, height: 93, rx: 11 });
}

/** @param {Geometry} geometry */
function createTiles(geometry) {
  return geometry.layout.cellNames.flatMap((_, index) => {
    const { x, y } = geometry.getCenter(index + 1);
    return [createTile("tile-edge", x, y + 1.5), createTile("tile", x, y)];
  });
}

/** @param {Geometry} geometry */
function createCellNumbers(geometry) {
  return geometry.layout.cellNames.map((name, index) => {
    const { x, y } = geometry.getCenter(index + 1);
    return createSVG("text", { class: "cell-number", x: x - 37, y: y - 36 }, name);
  });
}

/** @param {Geometry} geometry */
function createGridLines({ layout, width, height }) {
  const inset = CELL_SIZE / 2;
  let path = "";
  for (let x = inset + CELL_SIZE; x < width - inset; x += CELL_SIZE) {
    path += `M${x} ${inset}V${height - inset}`;
  }
  for (let y = inset + CELL_SIZE; y < height - inset; y += CELL_SIZE) {
    path += `M${inset} ${y}H${width - inset}`;
  }
  const cornerInset = (Math.min(layout.columnCount, layout.rowCount) < 13 ? 2.5 : 3.5) * CELL_SIZE;
  const starPoints = [cornerInset, width - cornerInset].flatMap((cx) =>
    [cornerInset, height - cornerInset].map((cy) => ({ cx, cy })),
  );
  if (layout.columnCount % 2 === 1 && layout.rowCount % 2 === 1) {
    starPoints.push({ cx: width / 2, cy: height / 2 });
  }
  return [
    createSVG("path", { class: "grid-lines", d: path }),
    createSVG("path", { class: "grid-border", d: `M${inset} ${inset}H${width - inset}V${height - inset}H${inset}z` }),
    ...starPoints.map((center) => createSVG("circle", { class: "star-point", r: 9, ...center })),
  ];
}

/**
 * createAxisLabels splits the names of cells, each of which is a column's letter and a row's number.
 * @param {Geometry} geometry
 */
function createAxisLabels(geometry) {
  const { layout, margin, height } = geometry;
  const offset = margin * (layout.hasStones ? 0.33 : 0.45);
  const labels = [];
  for (let column = 0; column < layout.columnCount; column++) {
    const cell = geometry.getCell(0, column);
    labels.push({ x: geometry.getCenter(cell).x, y: height + offset, text: geometry.getCellName(cell).slice(0, 1) });
  }
  for (let row = 0; row < layout.rowCount; row++) {
    const cell = geometry.getCell(row, 0);
    labels.push({ x: -offset, y: geometry.getCenter(cell).y, text: geometry.getCellName(cell).slice(1) });
  }
  return labels.map(({ x, y, text }) => createSVG("text", { class: "axis-label", x, y }, text));
}
