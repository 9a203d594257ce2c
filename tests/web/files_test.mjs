// Files in and out, and unsaved work.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {test} from 'node:test';

import {PNG} from 'pngjs';

import {cubeScene, FLOOR, tetrahedra, torus} from './samples.mjs';
import {scratchFile, sinew, Tab, useSite} from './site.mjs';

useSite();

const withTower = (use, options = {}) => Tab.with('?demo=tower', 'tower', options, use);
const bodiesIn = (file) => sinew('run', file, '--steps', '0').bodies;

async function openScene(tab, name, text) {
  await tab.drop(scratchFile(name, text));
  await tab.titled(name);
}

test('a mesh opens in every format, dropped or picked, and goes out in a bundle', () =>
  withTower(async (tab) => {
    await openScene(tab, 'cube.json', cubeScene());
    await tab.keys('Space');
    const samples = Object.entries(tetrahedra());
    for (const [index, [name, files]] of samples.entries()) {
      await (index % 2 === 0 ? tab.drop(...files) : tab.pick(...files));
      await tab.says(`${name} was fitted to 1 m`);
      assert.doesNotMatch(await tab.messages(), /cannot|missing|not found/);
    }
    const bodies = bodiesIn(await tab.write('save', 'all.sinew')).slice(2);
    assert.equal(bodies.length, samples.length);
    // Fitted to 1 m, the volume is 1/27 m³.
    for (const body of bodies) assert.ok(Math.abs(body.mass / (1000 / 27) - 1) < 1e-3, `${body.name}: ${body.mass} kg`);
  }));

test('a browser that cannot pause WebAssembly still opens meshes', () =>
  withTower(
    async (tab) => {
      const samples = tetrahedra();
      await tab.pick(...samples['a.gltf'], ...samples['a.obj']);
      await tab.says('a.gltf was fitted');
      await tab.says('a.obj was fitted');
    },
    {init: () => delete WebAssembly.promising && delete WebAssembly.Suspending},
  ));

test('a damaged file is named, and the next one opens', () =>
  withTower(async (tab) => {
    const [fbx] = tetrahedra()['a.fbx'];
    await tab.drop(scratchFile('cut.fbx', fs.readFileSync(fbx).subarray(0, 200)));
    await tab.says('cut.fbx: ');
    await tab.drop(fbx);
    await tab.says('a.fbx was fitted');
  }));

test('a folder brings a scene its meshes, and they are not added again', () =>
  withTower(async (tab) => {
    scratchFile('project/notes.txt', 'not a scene');
    scratchFile('project/meshes/ring.obj', torus(8));
    const ring = {name: 'ring', shape: {mesh: 'meshes/ring.obj'}, position: [0, 1, 0]};
    await tab.drop(path.dirname(scratchFile('project/rings.json', JSON.stringify({bodies: [FLOOR, ring]}))));
    await tab.titled('rings.json');
    assert.deepEqual(
      bodiesIn(await tab.write('save', 'rings')).map(({name}) => name),
      ['floor', 'ring'],
    );
  }));

test('a large mesh shows its progress, leaves the page its frames, and can be cancelled', () =>
  withTower(async (tab) => {
    await tab.keys('Space');
    await tab.drop(scratchFile('ring.obj', torus(700)));
    await tab.says('Reading ring.obj');
    await tab.frames(5);
    assert.match(await tab.messages(), /Reading ring.obj/);
    await tab.keys('Escape');
    await openScene(tab, 'cube.json', cubeScene());
    assert.equal(await tab.messages(), '');
  }));

test('recordings, pictures, meshes and tables are valid downloads', () =>
  withTower(async (tab) => {
    const falling = {name: 'cube', shape: {box: [1, 1, 1]}, position: [0, 500, 0]};
    await openScene(tab, 'fall.json', JSON.stringify({bodies: [falling]}));
    await tab.keys('Control+a', 'Space');

    for (const name of ['fall.glb', 'fall.obj'])
      assert.ok(Math.abs(sinew('inspect', await tab.write('export', name), '--json').volume - 1) < 1e-4, name);

    const [header, ...rows] = fs
      .readFileSync(await tab.write('export', 'fall.csv'), 'utf8')
      .trim()
      .split(/\r?\n/);
    const last = (pattern) => Number(rows.at(-1).split(',')[header.split(',').findIndex((name) => pattern.test(name))]);
    assert.ok(last(/^time/i) > 0);
    assert.ok(Math.abs(last(/^"velocity y/) + 9.81 * last(/^time/i)) < 1e-3, header);

    await tab.keys('f');
    const picture = PNG.sync.read(fs.readFileSync(await tab.write('export', 'fall.png')));
    const pixel = (x, y) => picture.data.readUInt32BE(4 * (y * picture.width + x));
    assert.notEqual(pixel(picture.width >> 1, picture.height >> 1), pixel(0, picture.height >> 1));

    await tab.toolbar('export');
    await tab.page.keyboard.insertText('fall.mp4');
    await tab.keys('Enter');
    await tab.says('A clip needs the program ffmpeg');
  }));

test('a reload offers unsaved work back, but another tab is not offered work that is open', () =>
  withTower(async (tab) => {
    await openScene(tab, 'cube.json', cubeScene());
    await tab.keys('Space');
    await tab.drop(...tetrahedra()['a.obj']);
    await tab.titled('*cube.json');
    await tab.stored(2);

    const restore = (one) => one.click(115, 423);
    await Tab.with('?demo=tower', 'tower', {context: tab.context}, async (other) => {
      await restore(other);
      await other.frames(10);
      assert.doesNotMatch(await other.page.title(), /cube/);
    });

    await tab.page.reload();
    await tab.page.waitForSelector('#cover', {state: 'hidden'});
    await tab.page.waitForFunction(() => !/Empty floor/.test(document.title));
    await restore(tab);
    await tab.titled('*cube.json');
    assert.equal(bodiesIn(await tab.write('save', 'kept.sinew')).length, 3);
    await tab.stored(0);
  }));
