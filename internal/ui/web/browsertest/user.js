// This module operates a page as a user does: by the roles and names that a screen reader would announce.

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} name
 */
export function getButton(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/**
 * @param {Page} page
 * @param {string[]} names
 */
export async function pressButtons(page, ...names) {
  for (const name of names) {
    await getButton(page, name).click();
  }
}

/**
 * @param {Page} page
 * @param {string | RegExp} name
 */
export function checkRadioButton(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

/**
 * getCell finds a cell by the start of its description, as in "h8" or "h8, Black".
 * @param {Page} page
 * @param {string} description
 */
export function getCell(page, description) {
  return page.locator(`td[aria-label="${description}"], td[aria-label^="${description},"]`);
}

/**
 * playMoves clicks each cell of a list such as "h8 i9", and waits for its mark.
 * @param {Page} page
 * @param {string} cellNames
 */
export async function playMoves(page, cellNames) {
  for (const name of cellNames.split(" ")) {
    await page.locator(".is-playable").waitFor();
    await getCell(page, `${name}, empty`).click();
    await getCell(page, name).and(page.locator(":not(.is-empty)")).waitFor();
  }
}

/**
 * waitForText waits until text is visible. It ignores the copy that is only for a screen reader.
 * @param {Page} page
 * @param {string | RegExp} text
 */
export function waitForText(page, text) {
  return page.getByText(text).and(page.locator(":visible:not(#announcement)")).first().waitFor();
}

/**
 * @param {Page} page
 * @param {string} pastedText
 */
export async function pasteGame(page, pastedText) {
  await pressButtons(page, "More", "Open a game");
  await page.getByLabel("Or paste").fill(pastedText);
  await pressButtons(page, "Open");
}

/** @param {Page} hostPage */
export async function readInvitationURL(hostPage) {
  return hostPage.locator("#invitation-url:visible").innerText();
}

/**
 * @param {Page} guestPage
 * @param {string} name
 */
export async function enterGuestName(guestPage, name) {
  await guestPage.getByRole("textbox", { name: "Your name" }).fill(name);
  await guestPage.keyboard.press("Enter");
  await guestPage.getByRole("dialog").waitFor({ state: "hidden" });
}
