import assert from "node:assert/strict";
import { test } from "node:test";
import { DEVICES, startTestHarness } from "./harness.js";
import { enterGuestName, getButton, getCell, playMoves, pressButtons, readInvitationURL, waitForText } from "./user.js";

const harness = await startTestHarness();

/**
 * startGuestGame lets a host at a desktop invite a guest with a phone.
 * @param {string} guestName
 * @param {string[]} flags
 */
async function startGuestGame(guestName, ...flags) {
  const hostPage = await harness.openGame(DEVICES.desktop, ...flags);
  await pressButtons(hostPage, "Invite a friend", "Apply");
  await pressButtons(hostPage, "Copy the address");
  await waitForText(hostPage, "Copied.");
  const guestPage = await harness.openPage(await readInvitationURL(hostPage), DEVICES.phone);
  await enterGuestName(guestPage, guestName);
  return { hostPage, guestPage };
}

test("a guest whose connection drops is back without a tap, and finishes the game", async () => {
  const { hostPage, guestPage } = await startGuestGame("<b>Ann</b>");
  await waitForText(hostPage, "<b>Ann</b>");
  for (const hostOnlyButton of ["Settings", "Hint", "Games"]) {
    assert.equal(await getButton(guestPage, hostOnlyButton).count(), 0, hostOnlyButton);
  }
  await playMoves(hostPage, "5");
  await playMoves(guestPage, "1");

  await guestPage.context().setOffline(true);
  await waitForText(hostPage, "offline");
  await playMoves(hostPage, "9");
  await guestPage.context().setOffline(false);
  await getCell(guestPage, "9, X").waitFor();

  await playMoves(guestPage, "2");
  await playMoves(hostPage, "7");
  await playMoves(guestPage, "3");
  await waitForText(guestPage, "You won.");
  await pressButtons(guestPage, "New game");
  await pressButtons(hostPage, "Accept");
  await getCell(guestPage, "5, empty").waitFor();
});

test("a game with a clock opens with swap2, has a move taken back, and is resigned", async () => {
  const { hostPage, guestPage } = await startGuestGame("Ann", "--size", "15", "--swap2", "--clock", "10m");
  await playMoves(hostPage, "h8 i9 j7");
  await pressButtons(guestPage, "Play Black");
  await playMoves(hostPage, "g7");
  await getCell(guestPage, "g7, White").waitFor();
  await guestPage.getByRole("timer").filter({ hasText: "9:" }).first().waitFor();

  await pressButtons(hostPage, "Undo");
  await pressButtons(guestPage, "Accept");
  await getCell(hostPage, "g7, empty").waitFor();
  await pressButtons(guestPage, "Draw");
  await pressButtons(hostPage, "Decline", "Resign");
  await hostPage.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await waitForText(guestPage, "White resigned. You won.");
});

test("a page with a wrong token says so, and shows no game", async () => {
  const { url } = await harness.startProgram();
  const page = await harness.createPage(DEVICES.phone);
  await page.goto(url.replace(/#.*/, "#wrong"));
  await waitForText(page, "This link is incomplete or out of date.");
  assert.equal(await page.getByRole("grid").count(), 0);
});
