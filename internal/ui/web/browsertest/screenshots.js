// This script saves a screenshot of every screen, on each device and in each theme, in the directory of its argument.

import path from "node:path";
import { DEVICES, Harness } from "./harness.js";
import { visitScreens } from "./screens.js";

const [outputDirectory = "screenshots", ...deviceNames] = process.argv.slice(2);
const harness = await Harness.start();
try {
  for (const [deviceName, device] of Object.entries(DEVICES)) {
    if (deviceNames.length === 0 || deviceNames.includes(deviceName)) {
      await visitScreens(harness, { ...device, reducedMotion: "reduce" }, async (name, page) => {
        await page.mouse.move(0, 0);
        for (const colorScheme of /** @type {const} */ (["dark", "light"])) {
          await page.emulateMedia({ colorScheme });
          await page.screenshot({ path: path.join(outputDirectory, `${deviceName}-${colorScheme}-${name}.png`) });
        }
      });
    }
  }
} finally {
  await harness.finishTest().finally(() => harness.close());
}
