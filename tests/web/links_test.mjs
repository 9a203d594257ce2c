// Links, made and opened.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import {test} from 'node:test';

import {cubeScene, FLOOR, tetrahedra, torus, zipped} from './samples.mjs';
import {difference, scratchFile, sinew, Tab, useSite} from './site.mjs';

useSite();

const VIEW = {x: 360, y: 130, width: 440, height: 280};
const linkTo = (scene) => `#scene=${fs.readFileSync(zipped('link.sinew', 'scene.json', scene)).toString('base64url')}`;

test('an edited scene and its view make the round trip, and play out the same', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const [link, picture, saved] = await Tab.with(linkTo(cubeScene()), 'Shared scene', {permissions}, async (tab) => {
    await tab.keys('Space');
    await tab.drop(...tetrahedra()['a.obj']);
    await tab.titled('*Shared scene');
    await tab.keys('a', '8', 'r');
    const made = await tab.link();
    await tab.says('on the clipboard');
    assert.equal(await tab.page.evaluate(() => navigator.clipboard.readText()), made);
    assert.equal(new URL(made).search, '');
    return [made, await tab.picture(VIEW), await tab.write('save', 'sent.sinew')];
  });
  await Tab.with(link, 'Shared scene', {}, async (tab) => {
    await tab.keys('Space', 'r');
    assert.ok(difference(picture, await tab.picture(VIEW)) < 0.002);
    const run = (file) => sinew('run', file, '--steps', '200');
    assert.deepEqual(run(await tab.write('save', 'received.sinew')), run(saved));
  });
});

test('a demo keeps its sliders in a link, and the address follows the demo that is shown', () =>
  Tab.with('?demo=wrecking-ball&courses=3&utm_source=mail', 'wrecking-ball', {}, async (tab) => {
    assert.match(await tab.link(), /\?demo=wrecking-ball#.*courses=3/);
    await tab.keys(']');
    await tab.titled('bridge');
    assert.match(tab.page.url(), /\?demo=bridge$/);
  }));

test('a scene that is too large for a link says that it needs a bundle', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    const scene = {bodies: [FLOOR, {type: 'static', shape: {mesh: 'ring.obj'}}]};
    await tab.drop(scratchFile('large.json', JSON.stringify(scene)), scratchFile('ring.obj', torus(120)));
    await tab.titled('large.json');
    await tab.toolbar('link');
    await tab.says('Save it as a bundle');
    assert.equal(new URL(tab.page.url()).hash, '');
  }));

test('a bad link is explained, and its text stays text', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    const markup = '<img src=x>%s';
    const outside = JSON.stringify({bodies: [{shape: {mesh: '../fonts/a.obj'}}]});
    for (const [fragment, message] of [
      [`#demo=${encodeURIComponent(markup)}`, `no demo named "${markup}"`],
      ['#demo=tower&camera=1,2,3', 'six numbers'],
      ['#demo=tower&camera=1,2,3,1,2,nan', 'must be a number'],
      ['#demo=wrecking-ball&courses=1e9', 'must be a number from'],
      ['#scene=%%%', 'scene is damaged'],
      [linkTo(cubeScene()).slice(0, -20), 'The link: '],
      [linkTo(outside), 'outside itself'],
      [linkTo(JSON.stringify({bodies: [], [markup]: 1})), markup],
      [`#scene=${Buffer.alloc(50_000).toString('base64url')}`, 'over the limit'],
    ]) {
      await tab.page.evaluate((hash) => (location.hash = hash), fragment);
      await tab.says(message);
      await tab.keys('Escape');
    }
    assert.equal(await tab.page.locator('img').count(), 1);
    assert.equal(await tab.page.title(), 'tower - Sinew');
  }));
