// Starting, drawing, the screen, input and failures.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {cubeScene} from './samples.mjs';
import {address, difference, PHONE, scratchFile, sinew, SITE, Tab, useSite} from './site.mjs';

useSite();

const VIEW = {x: 360, y: 130, width: 440, height: 280};
const minus = (a, b) => a.map((x, i) => x - b[i]);
const distance = (a, b) => Math.hypot(...minus(a, b));

async function openCube(tab) {
  await tab.drop(scratchFile('cube.json', cubeScene()));
  await tab.titled('cube.json');
}

test('a demo moves, after a download of at most 3 MB from a host that compresses nothing', () =>
  Tab.with('?demo=wrecking-ball', 'wrecking-ball', {}, async (tab) => {
    const first = await tab.picture(VIEW);
    await tab.frames(20);
    assert.ok(difference(first, await tab.picture(VIEW)) > 0.002);
    const names = tab.requests.map((url) => url.slice(address().length).replace(/^(\?.*)?$/, 'index.html'));
    const bytes = names.reduce((sum, name) => sum + fs.statSync(path.join(SITE, name)).size, 0);
    assert.ok(bytes <= 3e6, `${bytes} bytes`);
  }));

test('soft bodies, every overlay, the inspector and the plots draw, and a rewind shows the start again', () =>
  Tab.with('?demo=gelatine', 'gelatine', {}, async (tab) => {
    await tab.keys('Space', 'r');
    const start = await tab.picture(VIEW);
    await tab.keys('Space');
    await tab.frames(20);
    await tab.keys('Space');
    const plain = await tab.picture(VIEW);
    assert.ok(difference(start, plain) > 0.01);
    await tab.keys(...'acnbtplomvjiekx');
    assert.ok(difference(plain, await tab.picture(VIEW)) > 0.1);
    await tab.keys(...'acnbtplomvjiekx');
    await tab.click(226, 478); // The start of the timeline.
    assert.equal(difference(start, await tab.picture(VIEW)), 0);

    await openCube(tab);
    const cube = await tab.picture(VIEW);
    await tab.keys('Control+a', 'g');
    assert.ok(difference(cube, await tab.picture(VIEW)) > 0.3);
    await tab.click(30, 435); // Plots.
    assert.equal(await tab.messages(), '');
  }));

test('the canvas has a pixel for each of the screen, at any ratio and size', () =>
  Tab.with('?demo=tower', 'tower', {viewport: {width: 500, height: 320}, deviceScaleFactor: 1.5}, async (tab) => {
    const size = () =>
      tab.page.evaluate(() => ['width', 'height'].map((side) => document.querySelector('canvas')[side]));
    assert.deepEqual(await size(), [750, 480]);
    await tab.page.setViewportSize({width: 340, height: 600});
    await tab.frames();
    assert.deepEqual(await size(), [510, 900]);
    const corner = await tab.picture({x: 336, y: 596, width: 2, height: 2});
    assert.deepEqual(
      [...corner.data.subarray(0, 3)].map((value) => value < 64 && value > 0),
      [true, true, true],
    );
  }));

test('the browser keeps its own shortcuts', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    const isTaken = (key, modifiers) =>
      tab.page.evaluate((init) => !dispatchEvent(new KeyboardEvent('keydown', {...init, cancelable: true})), {
        key,
        ...modifiers,
      });
    for (const key of ['F1', 'F5', 'F11', 'F12', 'Tab']) assert.equal(await isTaken(key), false, key);
    for (const key of 'rlwtndfkepq+-=0') {
      for (const held of ['ctrlKey', 'metaKey']) assert.equal(await isTaken(key, {[held]: true}), false, key);
    }
    assert.equal(await isTaken('C', {ctrlKey: true, shiftKey: true}), false);
    assert.equal(await isTaken('ArrowLeft', {altKey: true}), false);
    for (const [key, modifiers] of [[' '], ['ArrowLeft'], ['z', {ctrlKey: true}], ['z', {metaKey: true}]])
      assert.equal(await isTaken(key, modifiers), true, key);
  }));

test('a field takes keys, an input method and Backspace, and the large font comes only then', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    await tab.keys('Space');
    const hasFont = () => tab.requests.some((url) => url.includes('east-asian'));
    assert.ok(!hasFont());
    const file = await tab.download(async () => {
      await tab.toolbar('save');
      await tab.keys('Shift+KeyA', 'b', 'c', 'Backspace');
      await tab.page.keyboard.insertText('é塔');
      await tab.keys('Enter');
    });
    assert.equal(path.basename(file), 'Abé塔.json');
    await tab.titled('Abé塔.json');
    assert.ok(hasFont());
  }));

test('fingers orbit, zoom, pan and grab', () =>
  Tab.with('?demo=tower', 'tower', {...PHONE, deviceScaleFactor: 1}, async (tab) => {
    await openCube(tab);
    await tab.keys('Space');
    const [eye, target] = await tab.camera();

    await tab.swipe([150, 250, 100, 250], [250, 250, 300, 250]);
    const [nearEye, sameTarget] = await tab.camera();
    assert.ok(Math.abs(distance(nearEye, sameTarget) / distance(eye, target) - 0.5) < 0.01);

    await tab.swipe([150, 250, 100, 250], [250, 250, 200, 250]);
    const [pannedEye, pannedTarget] = await tab.camera();
    assert.ok(pannedTarget[0] - sameTarget[0] > 0.1);
    assert.ok(distance(minus(pannedEye, pannedTarget), minus(nearEye, sameTarget)) < 0.01);

    await tab.swipe([100, 220, 160, 220]);
    const [orbitedEye, orbitedTarget] = await tab.camera();
    assert.deepEqual(orbitedTarget, pannedTarget);
    assert.ok(pannedEye[0] - orbitedEye[0] > 0.3);

    await openCube(tab);
    await tab.keys('Space', 'Escape');
    await tab.swipe([195, 407, 295, 407]);
    await tab.titled('*cube.json');
    const saved = await tab.download(async () => {
      await tab.toolbar('save');
      await tab.page.touchscreen.tap(195, 425);
    });
    assert.ok(sinew('run', saved, '--steps', '0').bodies[1].position[0] > 0.5);
  }));

test("a value typed on a phone outlasts its keyboard, and a download's name is never a path", () =>
  Tab.with('?demo=tower', 'tower', {...PHONE, deviceScaleFactor: 1}, async (tab) => {
    await openCube(tab);
    await tab.keys('Space');
    for (const [x, y] of [
      [58, 738],
      [40, 535],
    ]) {
      // The World tab, and the name of its first slider.
      await tab.page.touchscreen.tap(x, y);
      await tab.frames();
    }
    await tab.page.setViewportSize({width: 390, height: 280});
    await tab.frames();
    await tab.page.keyboard.insertText('3.25');
    await tab.page.setViewportSize(PHONE.viewport);
    await tab.frames();
    await tab.keys('Enter');
    const file = await tab.download(async () => {
      await tab.toolbar('save');
      await tab.page.touchscreen.tap(300, 398);
      await tab.keys('Control+a');
      await tab.page.keyboard.insertText('~/v1/2');
      await tab.keys('Enter');
    });
    assert.match(path.basename(file), /-v1-2\.json$/);
    assert.deepEqual(JSON.parse(fs.readFileSync(file)).gravity, [0, -3.25, 0]);
  }));

test('no WebGL 2 gets a plain message', async () => {
  const tab = await Tab.open('', {init: () => (HTMLCanvasElement.prototype.getContext = () => null)});
  await tab.says('needs WebGL 2', 'reason');
  await tab.context.close();
});

test('a lost context gets a plain message', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    await tab.page.evaluate(() =>
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext(),
    );
    await tab.says('took the graphics away', 'reason');
    tab.errors = tab.errors.filter((error) => !error.includes('CONTEXT_LOST'));
    await tab.page.click('#reload');
    await tab.page.waitForSelector('#cover', {state: 'hidden'});
  }));

test('no more memory gets a plain message, and the viewer goes on', () =>
  Tab.with('?demo=tower', 'tower', {}, async (tab) => {
    await tab.page.evaluate(
      () =>
        (WebAssembly.Memory.prototype.grow = () => {
          throw new RangeError('out of memory');
        }),
    );
    await tab.drop(scratchFile('large.obj', '#'.repeat(100 << 20)));
    await tab.says('not enough memory');
    await openCube(tab);
  }));
