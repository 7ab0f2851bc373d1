// This module draws a side's mark, centered on the origin of a cell that is 100 units wide.

import { createSVG } from "./dom.js";

/**
 * @param {BoardLayout} layout
 * @param {Side} side
 */
export function getMarkName(layout, side) {
  return layout.markNames[side === "X" ? 0 : 1];
}

/**
 * @param {BoardLayout} layout
 * @param {Side} side
 */
export function createMark(layout, side) {
  return createSVG("g", { class: `mark side-${side}` }, ...createMarkShapes(layout, side));
}

/**
 * createMarkShapes gives each stroke a pathLength of 1, so that one animation draws in a stroke of any length.
 * @param {BoardLayout} layout
 * @param {Side} side
 */
function createMarkShapes(layout, side) {
  if (layout.hasStones) {
    return [
      createSVG("circle", { class: "stone-shadow", cx: 4, cy: 6, r: 54 }),
      createSVG("circle", { class: "stone", r: 46 }),
    ];
  }
  const name = getMarkName(layout, side);
  switch (name.toUpperCase()) {
    case "X":
      return ["M-23-23 23 23", "M23-23-23 23"].map((d) => createSVG("path", { class: "stroke", d, pathLength: 1 }));
    case "O":
      return [createSVG("path", { class: "stroke", d: "M0-26a26 26 0 0 0 0 52 26 26 0 0 0 0-52", pathLength: 1 })];
    default:
      return [createSVG("text", { class: "glyph" }, name)];
  }
}

/**
 * createMarkIcon returns a mark for use beside text. A screen reader skips it.
 * @param {BoardLayout} layout
 * @param {Side} side
 */
export function createMarkIcon(layout, side) {
  const viewBox = layout.hasStones ? "-55 -55 110 110" : "-42 -42 84 84";
  return createSVG("svg", { class: "mark-icon", viewBox, "aria-hidden": true }, createMark(layout, side));
}
