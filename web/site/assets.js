// The site's large files, which are compressed whatever the host does.

/** @param {string} name @returns {Promise<Uint8Array>} */
export async function fetchAsset(name) {
  const response = await fetch(new URL(`${name}.bin`, import.meta.url));
  if (!response.ok) throw new Error(`${name}.bin: the server answered ${response.status}`);
  const unpacked = new Response(response.body.pipeThrough(new DecompressionStream('gzip')));
  return new Uint8Array(await unpacked.arrayBuffer());
}

/** Puts the site's fonts in the module's file system, under /fonts. */
export class Fonts {
  /** @type {Map<string, boolean>} Whether each file that was asked for has come. */
  #arrived = new Map();
  #files;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
    files.mkdir('/fonts');
  }

  /** @param {string} name @param {Uint8Array} bytes */
  add(name, bytes) {
    this.#files.writeFile(`/fonts/${name}`, bytes, {canOwn: true});
    this.#arrived.set(name, true);
  }

  /**
   * Returns whether the font is there. If not, it is fetched, once; without it, its characters show as question marks.
   * @param {string} path @param {() => void} onArrival @returns {boolean}
   */
  request(path, onArrival) {
    const name = path.slice('/fonts/'.length);
    if (!this.#arrived.has(name)) {
      this.#arrived.set(name, false);
      fetchAsset(name)
        .then((bytes) => this.add(name, bytes))
        .then(onArrival, console.warn);
    }
    return this.#arrived.get(name);
  }
}
