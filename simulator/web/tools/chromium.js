// How the tests and the measurements start the computer's own Chromium.

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
};
