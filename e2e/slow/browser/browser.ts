// Importing this gives a test file its browser.
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { buildScenario } from '@workflow-status/fixtures';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { scratchFile } from '../../support/cli.js';
import { output } from '../../support/views.js';
import { largeRoadmap } from './large-roadmap.js';

/** These keep Chromium from calling its vendor. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function launch() {
  const executablePath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, 'chromium'))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('the browser suite needs chromium on PATH');
  // Chromium cannot use its sandbox as root.
  return chromium.launch({ executablePath, args: QUIET, chromiumSandbox: process.getuid?.() !== 0 });
}

let browser;
export const surprises = [];

beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());

// In every test, the page asks for nothing, throws nothing and breaks no rule of its own policy.
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(surprises.splice(0)).toEqual([]);
});

export async function open(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
  page.on('request', (request) => request.url().split('#')[0] !== url.split('#')[0] && surprises.push(request.url()));
  page.on('console', (message) => surprises.push(message.text()));
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('dialog', (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return page;
}

export const PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true };

export const LANDSCAPE = { ...PHONE, viewport: { width: 844, height: 390 } };

export const pageOf = (repo, flags = ['--offline']) =>
  pathToFileURL(scratchFile('graph.html', output(repo, ['graph', '--format', 'html', ...flags]))).href;

export const once =
  (make, made = null) =>
  () =>
    (made ??= make());

export const demoScenario = once(() => buildScenario('demo'));
export const demo = once(() => pageOf(demoScenario().repo, demoScenario().flags));
export const largeRepo = once(() => largeRoadmap(200));
export const large = once(() => pageOf(largeRepo()));

export const unit = (page, id) => page.locator(`.unit[data-id="${id}"]`);
export const ids = (page, selector) => page.locator(`${selector}:visible .id`).allTextContents();
export const picked = (page) => ids(page, '[aria-pressed=true]');
export const overview = (page) => page.getByRole('region', { name: 'Overview' });
export const panel = (page) => page.locator('#panel').innerText();
export const boxes = (page) =>
  page.locator('.unit:visible').evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The size on the screen of the smallest text that is rendered, with the picture's zoom applied. */
export const leastTextSize = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector('#canvas');
    const zoom = new DOMMatrix(getComputedStyle(canvas).transform).a;
    const hasText = ({ childNodes }) =>
      [...childNodes].some(({ nodeName, data }) => nodeName === '#text' && data.trim());
    const sizes = [...document.body.querySelectorAll('*')]
      .filter((element) => hasText(element) && element.getClientRects().length > 0)
      .map((element) => parseFloat(getComputedStyle(element).fontSize) * (canvas.contains(element) ? zoom : 1));
    return Math.round(Math.min(...sizes) * 10) / 10;
  });

/** Whether all of it can be seen: neither scrolled away nor covered. */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [
      [left + 2, y],
      [right - 2, y],
      [x, top + 2],
      [x, bottom - 2],
    ];
    return edges.every((point) => element.contains(document.elementFromPoint(...point)));
  });
