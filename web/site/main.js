// Starts the viewer's module, and connects it to the page.
import {fetchAsset, Fonts} from './assets.js';
import {Downloads, Uploads} from './files.js';
import {ImporterHost} from './importer_host.js';
import {Keyboard} from './keyboard.js';
import {readLink, setAddress, shareLink} from './link.js';
import {Loop} from './loop.js';
import {listenToPointers} from './pointers.js';
import {RecoveryStore} from './recovery.js';
import {Screen} from './screen.js';
import createModule from './viewer.js';

const OFFERED_BACK = 'Reload the page, and your unsaved work is offered back.';
const FIRST_FONTS = ['regular.otf', 'bold.otf'];

const element = (id) => document.getElementById(id);

/** Covers the viewer with a message. @param {string} text @param {boolean} offersReload */
function cover(text, offersReload) {
  element('reason').textContent = text;
  element('reload').hidden = !offersReload;
  element('cover').hidden = false;
}

/** @param {Error} error @param {string} otherwise @returns {string} */
function reasonFor(error, otherwise = `Sinew has stopped (${error?.message}). ${OFFERED_BACK}`) {
  if (error instanceof WebAssembly.CompileError)
    return 'Sinew needs WebAssembly with SIMD and exceptions, which this browser does not offer. Try a newer one.';
  if (error instanceof RangeError && /memory|alloc/i.test(error.message))
    return 'There is not enough memory for Sinew. Close some tabs, and reload the page.';
  return otherwise;
}

/** @param {Page} page @param {ImporterHost} importer @returns {Promise<{module: ViewerModule, fonts: Fonts}>} */
async function loadModule(page, importer) {
  const [wasmBinary, ...faces] = await Promise.all(['viewer.wasm', ...FIRST_FONTS].map(fetchAsset));
  const compiled = await WebAssembly.compile(wasmBinary);
  const module = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject);
    createModule({page, importer, instantiateWasm}).then(resolve, reject);
  });
  const fonts = new Fonts(module.FS);
  faces.forEach((bytes, i) => fonts.add(FIRST_FONTS[i], bytes));
  return {module, fonts};
}

async function start() {
  cover('Loading Sinew…', false);
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream)
    return cover('This browser is too old for Sinew, which needs WebAssembly and compression streams.', false);
  const canvas = document.querySelector('canvas');
  const screen = new Screen(canvas);
  const importer = new ImporterHost(() => module.canPauseTask());
  let tasks = 0;
  // What the module calls. Nothing is called before the viewer is opened.
  /** @type {Page} */
  const page = {
    get pixelRatio() {
      return screen.pixelRatio;
    },
    isKeyDown: (key) => keyboard.isDown(key),
    copyText: (text) => void navigator.clipboard?.writeText(text).catch(console.warn),
    requestFont: (path) => fonts.request(path, () => loop.post(() => viewer.useNewFont())),
    pickFiles: () => uploads.pick(),
    setAddress,
    shareLink: (entries, bundle) => void shareLink(entries, bundle).then((text) => notify(text, false)),
    watchTask(task) {
      ++tasks;
      task.then(
        () => {
          --tasks;
          recovery.store();
          loop.post(() => viewer.refresh());
        },
        (error) => stop(reasonFor(error)),
      );
    },
  };
  const {module, fonts} = await loadModule(page, importer);
  const downloads = new Downloads(module.FS);
  const recovery = await RecoveryStore.open(module.FS, (text) => notify(text, true));
  const opened = module.openViewer(Downloads.FOLDER, RecoveryStore.FOLDER);
  if (typeof opened === 'string') return cover(opened, false);
  const viewer = opened;
  screen.useContext();

  const loop = new Loop(
    viewer,
    (error) => stop(reasonFor(error)),
    () => {
      element('cover').hidden = true;
      canvas.style.cursor = module.isOverText() ? 'text' : '';
      keyboard.setTyping(module.isTyping());
      const messages = viewer.messages();
      if (element('messages').textContent !== messages) element('messages').textContent = messages;
      downloads.send();
      recovery.store();
    },
  );
  const stop = (text) => {
    loop.stop();
    cover(text, true);
  };
  const notify = (text, isError) =>
    loop.post(() => {
      viewer.notify(text, isError);
      viewer.refresh();
    });
  const keyboard = new Keyboard(document.querySelector('textarea'), viewer, loop, module.controlKeys());
  const uploads = new Uploads(document.querySelector('input'), module, async (read, wasPicked) => {
    try {
      const [paths] = await Promise.all([read, importer.prepare()]);
      if (paths.length > 0) loop.post(() => (wasPicked ? viewer.usePicked(paths) : viewer.drop(paths)));
    } catch (error) {
      notify(error.message, true);
    }
  });
  const openLink = () => {
    try {
      const {entries, bundle} = readLink();
      loop.post(() => viewer.openLink(entries, bundle));
    } catch (error) {
      notify(error.message, true);
    }
  };

  listenToPointers(canvas, viewer, loop, keyboard);
  screen.onResize = () => loop.postNow(() => viewer.refresh());
  canvas.addEventListener('webglcontextlost', () => stop(`The browser took the graphics away. ${OFFERED_BACK}`));
  addEventListener('hashchange', openLink);
  addEventListener('beforeunload', (event) => {
    if (loop.isRunning && viewer.hasUnsavedWork() && (tasks > 0 || !recovery.isStored)) event.preventDefault();
  });
  openLink();
  loop.post(() => viewer.refresh());
}

element('reload').addEventListener('click', () => location.reload());
start().catch((error) => cover(reasonFor(error, `Sinew could not be loaded (${error.message}).`), true));
