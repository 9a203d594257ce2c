// Serves the built site under a path prefix, as a plain host would, and drives it in Chromium.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {once} from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import {after, before} from 'node:test';
import {fileURLToPath} from 'node:url';

import {chromium} from 'playwright-core';
import {PNG} from 'pngjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = path.join(ROOT, 'build-web/site');
export const PHONE = {viewport: {width: 390, height: 760}, deviceScaleFactor: 2, hasTouch: true, isMobile: true};

const PREFIX = '/some/where/';
const TYPES = {'.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml'};
const TIMEOUT_MS = Number(process.env.SINEW_WEB_TIMEOUT_MS ?? 120_000);

let server, browser, scratch;

export async function start() {
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'sinew-web-'));
  server = http
    .createServer((request, response) => {
      const {pathname} = new URL(request.url, 'http://localhost');
      const name = pathname.slice(PREFIX.length) || 'index.html';
      if (!pathname.startsWith(PREFIX) || !fs.readdirSync(SITE, {recursive: true}).includes(name))
        return response.writeHead(404).end();
      response.writeHead(200, {'Content-Type': TYPES[path.extname(name)] ?? 'application/octet-stream'});
      response.end(fs.readFileSync(path.join(SITE, name)));
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  browser = await chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], {encoding: 'utf8'}).trim(),
    args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic'],
  });
}

export async function stop() {
  await browser.close();
  server.close();
  fs.rmSync(scratch, {recursive: true});
}

export function useSite() {
  before(start);
  after(stop);
}

export const address = (rest = '') => `http://127.0.0.1:${server.address().port}${PREFIX}${rest}`;

/** Writes a file that lasts until the tests end, and returns its path. */
export function scratchFile(name, contents) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), {recursive: true});
  fs.writeFileSync(file, contents);
  return file;
}

/** Runs the commands' WebAssembly build, and parses the last line that it prints. */
export function sinew(...args) {
  const program = path.join(ROOT, 'build-web/sinew.js');
  const text = execFileSync(process.execPath, [program, ...args], {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    stdio: 'pipe',
  });
  return JSON.parse(args[0] === 'run' ? text.trim().split('\n').at(-1) : text);
}

/** The fraction of pixels that differ visibly between two pictures of one size. */
export function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4)
    count += [0, 1, 2].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > 24) ? 1 : 0;
  return count / (a.width * a.height);
}

/** One tab. */
export class Tab {
  /** What the console showed as errors or WebGL's complaints, and uncaught exceptions. */
  errors = [];
  requests = [];

  /** `options` are Playwright's for a context, with `context` to share one, and `init` to run before the page. */
  static async open(rest, {context, init, ...options} = {}) {
    const tab = new Tab();
    tab.context = context ?? (await browser.newContext({viewport: {width: 800, height: 500}, ...options}));
    const page = (tab.page = await tab.context.newPage());
    page.setDefaultTimeout(TIMEOUT_MS);
    page.on('console', (message) => {
      if (message.type() === 'error' || /GL_INVALID|WebGL: /.test(message.text())) tab.errors.push(message.text());
    });
    page.on('pageerror', (error) => tab.errors.push(String(error)));
    page.on('request', (request) => tab.requests.push(request.url()));
    page.on('filechooser', () => {}); // Otherwise Playwright starts to catch them too late for the first.
    if (init) await page.addInitScript(init);
    await page.goto(rest.startsWith('http') ? rest : address(rest));
    return tab;
  }

  /** Runs `use` on a new tab that has opened `title`, and then checks that it had no error and asked no other host. */
  static async with(rest, title, options, use) {
    const tab = await Tab.open(rest, options);
    try {
      await tab.titled(title);
      const result = await use(tab);
      assert.deepEqual(tab.errors, []);
      assert.deepEqual(
        tab.requests.filter((url) => !url.replace('blob:', '').startsWith(new URL(address()).origin)),
        [],
      );
      return result;
    } finally {
      await (options.context ? tab.page : tab.context).close();
    }
  }

  async #until(isSo, argument) {
    await this.page.waitForFunction(isSo, argument, {polling: 50}).catch(async (error) => {
      const shown = await this.page.evaluate(() => `${document.title}\n${document.body.innerText}`);
      throw new Error(`${error.message}\nWaiting for ${argument}; the page has: ${shown}\n${this.errors.join('\n')}`);
    });
  }

  async titled(title) {
    await this.#until((wanted) => document.title === `${wanted} - Sinew`, title);
    await this.frames();
  }

  /** Waits for a notice, or for the message that covers the page. */
  says(text, id = 'messages') {
    return this.#until(
      ([wanted, where]) => {
        const element = document.getElementById(where);
        return element.checkVisibility() && element.textContent.includes(wanted);
      },
      [text, id],
    );
  }

  /** Waits until the browser keeps this many files of unsaved work. */
  async stored(count) {
    const countFiles = () =>
      new Promise((resolve) => {
        indexedDB.open('sinew-recovery').onsuccess = ({target: {result: database}}) => {
          database.transaction('files').objectStore('files').count().onsuccess = ({target}) => resolve(target.result);
        };
      });
    const end = Date.now() + TIMEOUT_MS;
    while ((await this.page.evaluate(countFiles)) !== count) {
      assert.ok(Date.now() < end, `the browser never had ${count} files`);
      await this.frames(1);
    }
  }

  messages() {
    return this.page.textContent('#messages');
  }

  /** The viewer takes one key or button a frame. */
  frames(count = 4) {
    return this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async keys(...names) {
    for (const name of names) await this.page.keyboard.press(name);
    await this.frames(3 + names.length);
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.frames(5);
  }

  /** Moves fingers along straight lines, each given as [x, y, x, y]. */
  async swipe(...lines) {
    const STEPS = 3;
    this.session ??= await this.context.newCDPSession(this.page);
    const send = (type, touchPoints) => this.session.send('Input.dispatchTouchEvent', {type, touchPoints});
    const at = (part) => lines.map(([x, y, toX, toY], id) => ({id, x: x + (toX - x) * part, y: y + (toY - y) * part}));
    await send('touchStart', at(0));
    for (let step = 1; step <= STEPS; ++step) await send('touchMove', at(step / STEPS));
    await send('touchEnd', []);
    await this.frames(8);
  }

  async picture(clip) {
    return PNG.sync.read(await this.page.screenshot({clip}));
  }

  /** Presses one of the toolbar's first buttons, which have no labels at these widths. */
  async toolbar(name) {
    const index = ['open', 'save', 'export', 'link'].indexOf(name);
    if (this.page.viewportSize().width > 600) return this.click(132 + 32 * index, 22);
    await this.page.touchscreen.tap(27 + 35 * index, 22);
    await this.frames();
  }

  /** Presses Copy link, and returns the new address. */
  async link() {
    await this.page.evaluate(() => history.replaceState(null, '', location.pathname));
    await this.toolbar('link');
    await this.#until(() => location.hash !== '', 'a link');
    return this.page.url();
  }

  /** The eye and its target. */
  async camera() {
    const numbers = new URLSearchParams(new URL(await this.link()).hash.slice(1)).get('camera').split(',').map(Number);
    return [numbers.slice(0, 3), numbers.slice(3)];
  }

  /** Presses Save or Export, types a name, and returns the path of the download. */
  write(button, name) {
    return this.download(async () => {
      await this.toolbar(button);
      await this.page.keyboard.insertText(name);
      await this.keys('Enter');
    });
  }

  /** Opens files with the picker. */
  async pick(...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.page.keyboard.press('Control+o')]);
    await chooser.setFiles(files);
  }

  /** Drops files or folders, as a file manager would. */
  async drop(...files) {
    this.session ??= await this.context.newCDPSession(this.page);
    const data = {items: [], files, dragOperationsMask: 1};
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await this.session.send('Input.dispatchDragEvent', {type, x: 300, y: 300, data});
  }

  /** Returns the path of what `action` downloads, under the name that the page gave it. */
  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return scratchFile(download.suggestedFilename(), fs.readFileSync(await download.path()));
  }
}
