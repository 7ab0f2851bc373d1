import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DEVICES, startTestHarness } from "./harness.js";
import { visitScreens } from "./screens.js";

const harness = await startTestHarness();

/**
 * findViolations returns a line for each element that breaks one of axe-core's rules.
 * @param {import("playwright-core").Page} page
 * @param {axe.RunOptions} options
 */
async function findViolations(page, options) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.evaluate(axe.source);
  }
  /** @type {axe.Result[]} */
  const violations = await page.evaluate(`axe.run(${JSON.stringify(options)}).then((results) => results.violations)`);
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}`));
}

/**
 * findProblems returns a line for each violation on a screen, and for each screen that is wider than the device.
 * @param {keyof typeof DEVICES} deviceName
 */
async function findProblems(deviceName) {
  const device = DEVICES[deviceName];
  // A theme changes only colors, so the second theme needs only the rule about them.
  const rulesByTheme = /** @type {const} */ ([
    ["dark", {}],
    ["light", { runOnly: "color-contrast" }],
  ]);
  /** @type {string[]} */
  const problems = [];
  await visitScreens(harness, { ...device, reducedMotion: "reduce" }, async (name, page) => {
    for (const [colorScheme, rules] of rulesByTheme) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      const violations = await findViolations(page, { resultTypes: ["violations"], preload: false, ...rules });
      problems.push(...violations.map((violation) => `${deviceName}, ${colorScheme}, ${name}: ${violation}`));
    }
    const pageWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    if (pageWidth > device.viewport.width) {
      problems.push(`${deviceName}, ${name}: the page is ${pageWidth} px wide`);
    }
  });
  return problems;
}

test("every screen fits a phone and a desktop, and passes axe-core in both themes", async () => {
  const problems = await Promise.all([findProblems("phone"), findProblems("desktop")]);
  assert.equal(problems.flat().join("\n"), "");
});
