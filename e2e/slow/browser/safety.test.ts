import { expect, test } from '@jest/globals';
import { doneWith } from '@workflow-status/fixtures';
import { scratchFile } from '../../support/cli.js';
import { AWKWARD_TITLES_AS_READ, awkwardProject, laneOf } from '../../support/views.js';
import { demo, open, pageOf, panel, surprises, unit } from './browser.js';

test('text from a document stays text, in the graph and in every panel', async () => {
  const page = await open(pageOf(awkwardProject()));
  expect((await page.locator('.title').allTextContents()).slice(0, -1)).toEqual(AWKWARD_TITLES_AS_READ);
  for (const [at, title] of [...AWKWARD_TITLES_AS_READ, '9-">'].entries()) {
    await page.locator('.unit').nth(at).click();
    expect(await panel(page)).toContain(title);
  }
  expect(await page.locator('img, i, script').count()).toBe(1);
});

test('only a web address from the forge becomes a link', async () => {
  const forge = scratchFile('forge.json', { pulls: [{ number: 5, state: 'open', url: 'javascript:alert(1)' }] });
  const page = await open(pageOf(laneOf(['1-a', doneWith(5)]), ['--forge-file', forge]));
  await unit(page, '1-a').click();
  expect(await panel(page)).toContain('PR #5');
  expect(await page.locator('a:not([href^="https://"])').count()).toBe(0);
});

test('the policy stops a script that is not its own', async () => {
  const page = await open(demo());
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow();
  expect(await page.title()).toMatch(/ · CONTINUE$/);
  surprises.length = 0;
});
