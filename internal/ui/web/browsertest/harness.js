// This module starts the program and Chromium for the browser tests and the benchmark.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach } from "node:test";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

/** TIMEOUT_MS bounds every wait. It is long, because it is reached only on failure and the machine may be busy. */
export const TIMEOUT_MS = 40000;

/** @satisfies {Record<string, BrowserContextOptions>} */
export const DEVICES = {
  phone: { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
  desktop: { viewport: { width: 1280, height: 800 } },
};

/** A Harness owns one build of the program and one browser. */
export class Harness {
  #directory = mkdtempSync(path.join(tmpdir(), "tictactoe-browsertest-"));
  #browser;
  /** @type {(() => Promise<unknown>)[]} */
  #cleanups = [];
  /** @type {string[]} #pageErrors has the uncaught exceptions and policy violations of all pages. */
  #pageErrors = [];
  binaryPath = path.join(this.#directory, "tictactoe");

  /** @param {Browser} browser */
  constructor(browser) {
    this.#browser = browser;
    execFileSync("go", ["build", "-o", this.binaryPath, "example.com/tictactoe"], { stdio: "inherit" });
  }

  static async start() {
    return new Harness(await chromium.launch({ executablePath: findChromium() }));
  }

  /** createDirectory returns a new directory, which is removed with the harness. */
  createDirectory() {
    return mkdtempSync(path.join(this.#directory, "test-"));
  }

  /**
   * startProgram runs `tictactoe web` on loopback, and returns the host's URL.
   * @param {string[]} flags
   */
  async startProgram(flags = [], stateDirectory = this.createDirectory()) {
    const child = spawn(this.binaryPath, ["web", "--no-browser", "--listen", "127.0.0.1:0", "--seed", "1", ...flags], {
      env: { ...process.env, XDG_STATE_HOME: stateDirectory },
      stdio: ["ignore", "pipe", "ignore"],
    });
    const exit = once(child, "exit");
    const stopProgram = () => child.kill("SIGINT") && exit;
    this.#cleanups.push(async () => stopProgram());
    const [url] = await once(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { url: String(url), stopProgram };
  }

  /**
   * createPage returns a blank page in a browser profile of its own.
   * @param {BrowserContextOptions} device
   */
  async createPage(device) {
    const context = await this.#browser.newContext(device);
    this.#cleanups.push(() => context.close());
    context.setDefaultTimeout(TIMEOUT_MS);
    context.on("weberror", (error) => this.#pageErrors.push(String(error.error().stack)));
    context.on("console", (message) => /Security Policy/.test(message.text()) && this.#pageErrors.push(message.text()));
    return context.newPage();
  }

  /**
   * @param {string} url
   * @param {BrowserContextOptions} device
   */
  async openPage(url, device) {
    const page = await this.createPage(device);
    await page.goto(url);
    await page.locator("main").waitFor();
    return page;
  }

  /**
   * openGame starts the program with flags, and opens the host's page.
   * @param {BrowserContextOptions} device
   * @param {string[]} flags
   */
  async openGame(device, ...flags) {
    return this.openPage((await this.startProgram(flags)).url, device);
  }

  /** finishTest closes the pages and programs of a test, and fails if a page had an error. */
  async finishTest() {
    for (const cleanup of this.#cleanups.splice(0).reverse()) {
      await cleanup();
    }
    assert.deepEqual(this.#pageErrors.splice(0), []);
  }

  async close() {
    await this.#browser.close();
    rmSync(this.#directory, { recursive: true });
  }
}

function findChromium() {
  const candidates = (process.env.PATH ?? "").split(path.delimiter).map((entry) => path.join(entry, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  assert.ok(executablePath, "chromium is not in PATH: install it, or set CHROMIUM to its path");
  return executablePath;
}

/** startTestHarness returns a harness that lasts for the tests of one file. */
export async function startTestHarness() {
  const harness = await Harness.start();
  afterEach(() => harness.finishTest());
  after(() => harness.close());
  return harness;
}
