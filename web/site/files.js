// Files in, by drop or picker, and out, as downloads. They pass through the module's file system, which is in memory.

/** Downloads each file that the viewer writes in `FOLDER`. */
export class Downloads {
  static FOLDER = '/Downloads';
  #files;

  /** @param {Files} files */
  constructor(files) {
    this.#files = files;
    files.mkdir(Downloads.FOLDER);
  }

  send() {
    const KEEP_MS = 60_000; // The browser does not say when it has read the file.
    for (const name of this.#files.readdir(Downloads.FOLDER)) {
      if (name === '.' || name === '..') continue;
      const path = `${Downloads.FOLDER}/${name}`;
      const href = URL.createObjectURL(new Blob([this.#files.readFile(path)], {type: 'application/octet-stream'}));
      this.#files.unlink(path);
      Object.assign(document.createElement('a'), {href, download: name}).click();
      setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
    }
  }
}

/** Of all the files that are opened. The viewer may read any again, so they stay in memory until the page ends. */
const MAX_BYTES = 1 << 30;
const MAX_FILES = 10_000;

/** @typedef {{path: string, file: File}} Upload */

/** Adds a dropped file, or all that is in a dropped folder. @param {FileSystemEntry} entry @param {Upload[]} found */
async function collect(entry, found) {
  if (found.length > MAX_FILES || entry.name.startsWith('.')) return;
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return void found.push({path: entry.fullPath, file});
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
    for (const child of batch) await collect(child, found);
  }
}

/** @param {File} file @returns {Upload} */
const loose = (file) => ({path: `/${file.name}`, file});

export class Uploads {
  #picker;
  #module;
  #count = 0;
  #bytes = 0;

  /**
   * @param {HTMLInputElement} picker @param {ViewerModule} module
   * @param {(paths: Promise<string[]>, wasPicked: boolean) => void} use Gets the files that are to be opened.
   */
  constructor(picker, module, use) {
    this.#picker = picker;
    this.#module = module;
    picker.addEventListener('change', () => {
      use(this.#copy([...picker.files].map(loose)), true);
      picker.value = '';
    });
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      // The items can be read only during the event.
      const items = [...event.dataTransfer.items].filter((item) => item.kind === 'file');
      use(this.#copyDropped(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile())), false);
    });
  }

  pick() {
    this.#picker.click();
  }

  /** @param {(FileSystemEntry | File)[]} items */
  async #copyDropped(items) {
    const found = [];
    for (const item of items) {
      if (item instanceof File) found.push(loose(item));
      else await collect(item, found);
    }
    return this.#copy(found);
  }

  /** Each set of files has a new folder, so that they find each other, and no earlier one. @param {Upload[]} uploads */
  async #copy(uploads) {
    if (uploads.length > MAX_FILES) throw new Error(`A page takes at most ${MAX_FILES} files at a time.`);
    const bytes = uploads.reduce((sum, {file}) => sum + file.size, this.#bytes);
    if (bytes > MAX_BYTES) {
      const advice = this.#bytes > 0 ? ' Reload the page to let go of the earlier ones.' : '';
      throw new Error(
        `That makes ${Math.ceil(bytes / 2 ** 20)} MB of files, and a page holds ${MAX_BYTES >> 20} MB.${advice}`,
      );
    }
    this.#bytes = bytes;
    const folder = `/opened-${++this.#count}`;
    for (const {path, file} of uploads) {
      const contents = await file.arrayBuffer().catch((error) => {
        throw new Error(`${file.name}: cannot be read: ${error.message}`);
      });
      this.#module.FS.mkdirTree(folder + path.slice(0, path.lastIndexOf('/')));
      this.#module.FS.writeFile(folder + path, new Uint8Array(contents), {canOwn: true});
    }
    // A folder may hold anything besides its meshes and scenes.
    const chosen = uploads.filter(({path}) => path.lastIndexOf('/') === 0 || this.#module.opensByItself(path));
    if (uploads.length > 0 && chosen.length === 0) throw new Error('There is no mesh or scene in that folder.');
    return chosen.map(({path}) => folder + path);
  }
}
