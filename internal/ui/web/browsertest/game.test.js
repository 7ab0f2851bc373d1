import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { DEVICES, startTestHarness } from "./harness.js";
import { checkRadioButton, getButton, getCell, pasteGame, playMoves, pressButtons, waitForText } from "./user.js";

const harness = await startTestHarness();

test("on a phone, one tap plays 3x3, and five in a row takes one to aim and one to place", async () => {
  const page = await harness.openGame(DEVICES.phone);
  await getCell(page, "5").tap();
  await getCell(page, "5, X").waitFor();
  await waitForText(page, "The computer plays");
  await pressButtons(page, "New game");
  await page.getByRole("button", { name: "Five in a row" }).tap();

  await getCell(page, "g7").tap({ position: { x: 2, y: 2 } }); // The corner of a cell belongs to it too.
  await waitForText(page, "Tap g7 again");
  await getCell(page, "h8").tap();
  await waitForText(page, "Tap h8 again");
  await getCell(page, "h8").tap();
  await getCell(page, "h8, Black").waitFor();
  assert.equal(await getCell(page, "g7, Black").count(), 0);
});

test("the keyboard alone plays a game, and its result is announced", async () => {
  const page = await harness.openGame(DEVICES.desktop, "--opponent", "human");
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "Space", "ArrowLeft", "Enter", "3"]) {
    await page.keyboard.press(key);
  }
  await getCell(page, "3, O").waitFor();
  await page.keyboard.press("u");
  await getCell(page, "3, empty").waitFor();
  await page.keyboard.press("4");
  await page.keyboard.press("9");
  await page.locator("[aria-live] #announcement", { hasText: "Player one (X) wins!" }).waitFor();
  const listedMoves = await page.getByRole("region", { name: "Moves" }).getByRole("button").allTextContents();
  assert.deepEqual(listedMoves, ["1X5", "2O2", "3X1", "4O4", "5X9"]);
  assert.equal(await page.locator("td[aria-label$='winning line']").count(), 3);
});

test("marks are animated, unless the user prefers reduced motion", async () => {
  const page = await harness.openGame(DEVICES.desktop, "--opponent", "human");
  const getAnimationName = () =>
    page.locator(".marks .side-O .stroke").evaluate((stroke) => getComputedStyle(stroke).animationName);
  await playMoves(page, "5 1");
  assert.equal(await getAnimationName(), "draw-stroke");
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await getAnimationName(), "none");
});

test("a reload and a second tab keep the analysis board, and Back returns to the game", async () => {
  const page = await harness.openGame(DEVICES.desktop, "--opponent", "human", "--moves", "5,1");
  await pressButtons(page, "Analyze", "Previous");
  await getCell(page, "1, empty").waitFor();
  await playMoves(page, "2");
  await page.reload();
  await getCell(page, "2, O").waitFor();

  const secondTab = await page.context().newPage();
  await secondTab.goto(page.url());
  await playMoves(secondTab, "3");
  await getCell(page, "3, X").waitFor();

  await page.goBack();
  await waitForText(page, "it's your turn");
  await getCell(secondTab, "1, O").waitFor();
});

test("a lost game is reviewed, retried, and played on from the better move", async () => {
  const page = await harness.openGame(DEVICES.desktop, "--opponent", "human");
  await playMoves(page, "5 2 1 9 4 6 7");
  await pressButtons(page, "Review");
  await waitForText(page, "Move 2 of 7: O plays 2, a blunder");
  await page.keyboard.press("ArrowRight");
  await waitForText(page, "Move 3 of 7");
  await page.getByRole("img", { name: "X was ahead from move 2" }).click({ position: { x: 75, y: 40 } });
  await waitForText(page, "Move 2 of 7");
  await pressButtons(page, "Try again");
  await waitForText(page, "Find a better move");
  await playMoves(page, "1");
  await waitForText(page, "Yes, 1 holds");
  await pressButtons(page, "Play on", "Leave the variation");
  await waitForText(page, "Move 2 of 7");
});

test("an edited position with a comment is downloaded as SGF, and opens again as text", async () => {
  const page = await harness.openGame(DEVICES.desktop, "--analysis");
  const comment = "<img src=x onerror=alert(1)>";
  await pressButtons(page, "Edit");
  await waitForText(page, "Set up a position");
  await playMoves(page, "1");
  await page.getByRole("group", { name: "A tap places" }).getByRole("radio", { name: "O" }).check();
  await playMoves(page, "2");
  await pressButtons(page, "Analyze this position");
  await waitForText(page, "Proven: X wins.");
  await page.getByLabel("Comment", { exact: true }).fill(comment);
  await pressButtons(page, "More", "Download or copy");
  const [download] = await Promise.all([page.waitForEvent("download"), pressButtons(page, "SGF")]);
  assert.match(await readFile(await download.path(), "utf8"), /AB\[ac\]AW\[bc\]/);

  await pressButtons(page, "Close");
  await pasteGame(page, "h8i9");
  await getCell(page, "i9, White").waitFor();
  await pressButtons(page, "More", "Open a game");
  await page.getByLabel("A saved game").setInputFiles(await download.path());
  await getCell(page, "2, O").waitFor();
  await pressButtons(page, "Analyze");
  await waitForText(page, "Analysis: X to move");
  assert.equal(await page.getByLabel("Comment", { exact: true }).inputValue(), comment);
});

test("the settings explain an invalid mark, and apply a board, an opponent and marks", async () => {
  const page = await harness.openGame(DEVICES.phone);
  await pressButtons(page, "Settings");
  await checkRadioButton(page, "Two players");
  await page.getByText("Size, rules and marks").click();
  await page.getByLabel("Columns").fill("5");
  await page.getByLabel("Player one's mark").fill("cat");
  await waitForText(page, "A mark must be exactly one character.");
  await page.getByLabel("Player one's mark").fill("<");
  await pressButtons(page, "Apply");
  await playMoves(page, "e3");
  await getCell(page, "e3, <").waitFor();
  await waitForText(page, "Player two (O), it's your turn.");
});

test("a game of an earlier run continues from the list of games", async () => {
  const stateDirectory = harness.createDirectory();
  const earlierRun = await harness.startProgram(["--opponent", "human"], stateDirectory);
  const page = await harness.openPage(earlierRun.url, DEVICES.desktop);
  await playMoves(page, "5 1");
  await earlierRun.stopProgram();

  await page.goto((await harness.startProgram([], stateDirectory)).url);
  await getButton(page, "Games").click();
  await page.getByRole("row", { name: "unfinished" }).click();
  await getCell(page, "1, O").waitFor();
});
