import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/chromium";
import { findProgram } from "./scripts/programs";

// No test is timed. These limits only end one that hangs, and leave room for a busy machine.
export default defineConfig({
  testDir: "tests",
  timeout: 300_000,
  expect: { timeout: 60_000 },
  // A test spends much of its time waiting for the page, so two fill the cores better than one.
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    locale: "en-GB",
    viewport: { width: 1280, height: 900 },
    actionTimeout: 60_000,
  },
  projects: [
    { name: "chromium", use: { launchOptions, contextOptions: { reducedMotion: "reduce" } } },
    {
      name: "firefox",
      grep: /@main/,
      // This channel is the system's own Firefox, driven by WebDriver BiDi. The variable FIREFOX names another.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]) },
      },
    },
  ],
});
