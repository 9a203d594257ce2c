// Runs the module that reads glTF, FBX and COLLADA, for engine/src/io/web/importer_client.cpp.
import {fetchAsset} from './assets.js';

const State = {RUNNING: 0, IMPORTED: 1, FAILED: 2, CRASHED: 3};
/** The importer's limits are for a desktop's processor, and a phone's is slower. */
const SLOWNESS = 4;

export class ImporterHost {
  state = State.CRASHED;
  /** @type {Uint8Array | null} */
  reply = null;
  #canWait;
  /** @type {Uint8Array | null} */
  #binary = null;
  /** @type {Worker | null} */
  #worker = null;
  #timer = 0;

  /** @param {() => boolean} canWait Whether the caller can pause, and so wait for a worker. */
  constructor(canWait) {
    this.#canWait = canWait;
  }

  get isRunning() {
    return this.state === State.RUNNING;
  }

  /** Where no task can pause, the importer must be in the page before a file is opened. */
  async prepare() {
    if ('promising' in WebAssembly || (this.#binary && globalThis.runImporter)) return;
    const script = Object.assign(document.createElement('script'), {src: new URL('importer.js', import.meta.url)});
    const loaded = new Promise((resolve) => (script.onload = script.onerror = resolve));
    document.head.append(script);
    await Promise.allSettled([this.#fetch(), loaded]); // The file may not need it.
  }

  /** @param {Uint8Array} input */
  start(input) {
    if (this.#canWait()) return this.#startWorker(input);
    if (!this.#binary || !globalThis.runImporter) return this.#fail('its reader could not be loaded');
    this.state = State.CRASHED;
    const sendReply = (failed, reply) => this.#finish(failed, reply);
    try {
      globalThis.runImporter({wasmBinary: this.#binary, input, sendReply, allowSeconds() {}, printErr() {}});
    } catch {
      // The state already says that it crashed.
    }
  }

  end() {
    this.#stopWorker();
    this.state = State.CRASHED;
    this.reply = null;
  }

  async #fetch() {
    return (this.#binary ??= await fetchAsset('importer.wasm'));
  }

  /** @param {Uint8Array} input */
  #startWorker(input) {
    this.state = State.RUNNING;
    const worker = (this.#worker = new Worker(new URL('importer_worker.js', import.meta.url)));
    const ifCurrent = (handle) => (event) => worker === this.#worker && handle(event);
    const failToLoad = ifCurrent(() => this.#fail('its reader could not be loaded; check the connection'));
    let deadline = null;
    worker.onerror = failToLoad;
    worker.onmessage = ifCurrent(({data}) => {
      if (data.reply) return this.#finish(data.failed, data.reply);
      if (data.crashed) return this.end();
      deadline = (deadline ?? performance.now()) + 1000 * SLOWNESS * data.seconds;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.end(), deadline - performance.now());
    });
    this.#fetch().then((wasmBinary) => worker.postMessage({wasmBinary, input}, [input.buffer]), failToLoad);
  }

  #stopWorker() {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @param {boolean} failed @param {Uint8Array} reply */
  #finish(failed, reply) {
    this.#stopWorker();
    this.state = failed ? State.FAILED : State.IMPORTED;
    this.reply = reply;
  }

  /** @param {string} message */
  #fail(message) {
    this.#finish(true, new TextEncoder().encode(message));
  }
}
