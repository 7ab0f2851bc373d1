// This module leads a page through every screen and dialog.

import {
  checkRadioButton,
  enterGuestName,
  getButton,
  getCell,
  pasteGame,
  playMoves,
  pressButtons,
  readInvitationURL,
  waitForText,
} from "./user.js";

/** @import { Page } from "playwright-core" */
/** @typedef {(name: string, page: Page) => Promise<void>} ScreenVisitor */

/** FIVE_IN_A_ROW_GAME is an unfinished game, with a blunder and a mistake. */
const FIVE_IN_A_ROW_GAME = "h8 h9 i9 g7 j8 i8 j10 k11 j7 j9 i7 k7 h6 g5 k9 l10";

/**
 * visitScreens calls visit on each screen, and waits for it.
 * @param {import("./harness.js").Harness} harness
 * @param {import("playwright-core").BrowserContextOptions} device
 * @param {ScreenVisitor} visit
 */
export async function visitScreens(harness, device, visit) {
  const { url, stopProgram } = await harness.startProgram(["--opponent", "perfect"]);
  const page = await harness.openPage(url, device);
  await visitClassicGame(page, visit);
  await visitFiveInARow(page, visit);

  await pressButtons(page, "Settings");
  await checkRadioButton(page, "Invite a friend");
  await page.getByText("Clock and swap2").click();
  await checkRadioButton(page, "30m+30s");
  await pressButtons(page, "Championship rules");
  await visit("settings-clock", page);
  await pressButtons(page, "Apply");
  const guestURL = await readInvitationURL(page);
  await visit("invitation", page);
  const guestPage = await harness.openPage(guestURL, device);
  await visit("guest-name", guestPage);
  await enterGuestName(guestPage, "Grandma");
  await playMoves(page, "h8 i9 j7");
  await getButton(guestPage, "Play White").waitFor();
  await visit("swap2", guestPage);
  await pressButtons(guestPage, "Play White");
  await playMoves(guestPage, "g7");
  await pressButtons(guestPage, "Draw");
  await getButton(page, "Decline").waitFor();
  await visit("offer", page);

  await stopProgram();
  await waitForText(page, "The program has ended");
  await visit("ended", page);
}

/**
 * @param {Page} page
 * @param {ScreenVisitor} visit
 */
async function visitClassicGame(page, visit) {
  await visit("first", page);
  await playMoves(page, "2");
  await pressButtons(page, "Values");
  await waitForText(page, "With best play");
  await pressButtons(page, "Hint");
  await page.locator('td[aria-label*="best move"]').waitFor();
  await visit("hint", page);
  await pressButtons(page, "Values", "New game");
  await waitForText(page, "Undo brings back");
  await pasteGame(page, "5 2 1 9 4 6 7");
  await waitForText(page, "a blunder");
  await visit("review-3x3", page);
  await pressButtons(page, "Try again");
  await waitForText(page, "Find a better move");
  await visit("retry", page);
  await pressButtons(page, "Analyze", "Delete");
  await waitForText(page, "for good?");
  await visit("confirm", page);
  await pressButtons(page, "Cancel", "Edit");
  await waitForText(page, "Set up a position");
  await visit("editor", page);
  await pressButtons(page, "Back");
  await waitForText(page, "Analysis:");
  await pressButtons(page, "Play on");
  await waitForText(page, "Play on from here");
  await visit("level", page);
  await pressButtons(page, "Cancel", "Play");
  await waitForText(page, "wins!");
  await visit("won", page);
  await pressButtons(page, "More");
  await visit("menu", page);
  await pressButtons(page, "Keys and terms");
  await waitForText(page, "A fork is");
  await visit("help", page);
  await pressButtons(page, "Close", "Games");
  await waitForText(page, "Past games");
  await visit("games", page);
  await pressButtons(page, "Settings");
  await checkRadioButton(page, "Computer");
  await visit("settings", page);
  await page.getByText("Size, rules and marks").click();
  await page.getByLabel("Player one's mark").fill("🐱");
  await checkRadioButton(page, /^6x6/);
  await visit("settings-details", page);
  await pressButtons(page, "Cancel", "More", "Open a game");
  await getButton(page, "Open").waitFor();
  await visit("open", page);
  await pressButtons(page, "Cancel");
}

/**
 * @param {Page} page
 * @param {ScreenVisitor} visit
 */
async function visitFiveInARow(page, visit) {
  await pasteGame(page, FIVE_IN_A_ROW_GAME);
  await getCell(page, "h8, Black").waitFor();
  await visit("five", page);
  await pressButtons(page, "Review");
  await page.locator("#graph").waitFor();
  await visit("review", page);
  await pressButtons(page, "Better");
  await waitForText(page, ", move 1 of");
  await visit("line", page);
  await pressButtons(page, "Analyze");
  await waitForText(page, "Analysis:");
  await page.getByRole("button", { name: "3 Black i9" }).click();
  await playMoves(page, "j10 g8");
  await waitForText(page, /Depth|Proven/);
  await visit("analysis", page);
  await pressButtons(page, "Play", "More", "Download or copy");
  await getButton(page, "SGF").waitFor();
  await visit("export", page);
  await pressButtons(page, "Close");
}
