// This script measures the time to a playable board, the frame times while stepping through a game, and the time that
// a move takes to reach the other player.

import { setTimeout as sleep } from "node:timers/promises";
import { DEVICES, Harness } from "./harness.js";
import { enterGuestName, getCell, readInvitationURL, waitForText } from "./user.js";

const LOAD_COUNT = 11;
const GUEST_MOVE_COUNT = 31;
const GUEST_MOVE_INTERVAL_MS = 600; // The animation of the previous move has ended by then.
const STEP_INTERVAL_MS = 120; // The engine reports every 100 ms, so it reports on each position.

/** @param {number[]} times */
function formatTimes(times) {
  const sortedTimes = times.toSorted((a, b) => a - b);
  const [median, maximum] = [sortedTimes[times.length >> 1], sortedTimes.at(-1)].map((time) => time?.toFixed(0));
  return `median ${median} ms, maximum ${maximum} ms, of ${times.length}`;
}

/** recordPlayableTime runs in the page. It marks the end of the first frame that has a board. */
function recordPlayableTime() {
  new MutationObserver((_, observer) => {
    if (document.querySelector(".is-playable td")) {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => performance.mark("playable")));
    }
  }).observe(document, { subtree: true, childList: true });
}

/**
 * measureLoad opens a new run of the program in a new browser profile, so nothing is cached on either side.
 * @param {Harness} harness
 */
async function measureLoad(harness) {
  const { url } = await harness.startProgram();
  const page = await harness.createPage(DEVICES.desktop);
  await page.addInitScript(recordPlayableTime);
  await sleep(500); // The new profile's processes finish starting.
  await page.goto(url);
  await page.waitForFunction(() => performance.getEntriesByName("playable").length > 0, null, { polling: 300 });
  const load = await page.evaluate(() => {
    const files = performance.getEntries().filter((entry) => entry instanceof PerformanceResourceTiming);
    const assets = files.filter((file) => file.initiatorType !== "fetch");
    return {
      time: (performance.getEntriesByName("playable")[0]?.startTime ?? Number.NaN) - (files[0]?.fetchStart ?? 0),
      byteCount: assets.reduce((sum, file) => sum + file.decodedBodySize, 0),
      compressedByteCount: assets.reduce((sum, file) => sum + file.encodedBodySize, 0),
    };
  });
  await harness.finishTest();
  return load;
}

/** createLongGame returns 100 moves that fill the center of 15x15, with at most two stones of a color in a row. */
function createLongGame() {
  const cells = Array.from({ length: 100 }, (_, index) => ({ row: Math.floor(index / 10), column: index % 10 }));
  const [blackCells = [], whiteCells = []] = [true, false].map((isBlack) =>
    cells
      .filter(({ row, column }) => (column + 2 * row) % 4 < 2 === isBlack)
      .map(({ row, column }) => `${"cdefghijkl"[column]}${row + 3}`),
  );
  return blackCells.flatMap((cell, index) => [cell, whiteCells[index] ?? ""]);
}

/**
 * measureFrames returns the intervals between animation frames.
 * @param {Harness} harness
 * @param {import("playwright-core").BrowserContextOptions} device
 */
async function measureFrames(harness, device) {
  const moves = createLongGame();
  const page = await harness.openGame(device, "--size", "15", "--analysis", moves.join(""));
  await page.keyboard.press("Home");
  await waitForText(page, "Depth");
  await sleep(500);
  const frameTimes = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const times = [];
    requestAnimationFrame(function recordFrame() {
      times.push(performance.now());
      requestAnimationFrame(recordFrame);
    });
    return times;
  });
  for (const _ of moves) {
    await page.keyboard.press("ArrowRight");
    await sleep(STEP_INTERVAL_MS);
  }
  const times = await frameTimes.jsonValue();
  await getCell(page, `${moves.at(-1)}, White`).waitFor();
  await harness.finishTest();
  return times.slice(1).map((time, index) => time - (times[index] ?? 0));
}

/**
 * measureGuestMoves returns, for each move, the time from the click to the change of the other player's board.
 * @param {Harness} harness
 */
async function measureGuestMoves(harness) {
  let mover = await harness.openGame(DEVICES.desktop, "--size", "15", "--opponent", "guest");
  let opponent = await harness.openPage(await readInvitationURL(mover), DEVICES.desktop);
  await enterGuestName(opponent, "Ana");
  const latencies = [];
  for (const cellName of createLongGame().slice(0, GUEST_MOVE_COUNT)) {
    const arrival = await getCell(opponent, cellName).evaluateHandle((cell) => {
      const times = { changeTime: Number.NaN };
      new MutationObserver(() => {
        times.changeTime ||= Date.now();
      }).observe(cell, { attributeFilter: ["aria-label"] });
      return times;
    });
    const clickTime = await getCell(mover, cellName).evaluate((cell) => {
      const time = Date.now();
      cell.dispatchEvent(new MouseEvent("click"));
      return time;
    });
    await sleep(GUEST_MOVE_INTERVAL_MS);
    latencies.push((await arrival.jsonValue()).changeTime - clickTime);
    [mover, opponent] = [opponent, mover];
  }
  await harness.finishTest();
  return latencies;
}

const harness = await Harness.start();
try {
  const loads = [];
  while (loads.length < LOAD_COUNT) {
    loads.push(await measureLoad(harness));
  }
  console.log(`Request to playable board: ${formatTimes(loads.map((load) => load.time))}`);
  console.log(`Assets: ${loads[0]?.byteCount} bytes, ${loads[0]?.compressedByteCount} compressed`);
  for (const [deviceName, device] of Object.entries(DEVICES)) {
    console.log(`Frames on a ${deviceName}: ${formatTimes(await measureFrames(harness, device))}`);
  }
  console.log(`Move to the other player's board: ${formatTimes(await measureGuestMoves(harness))}`);
} finally {
  await harness.finishTest().finally(() => harness.close());
}
