// Mirrors the viewer's recovery folder in IndexedDB, so that unsaved work outlasts the page.
//
// A copy is two files with one stem. A page holds a Web Lock on each stem that it has, so that another tab is not
// offered work that is still open. The browser frees the lock however the page ends.

const STORE = 'files';

/** @param {IDBRequest} request */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const stemOf = (name) => name.slice(0, name.lastIndexOf('.'));

export class RecoveryStore {
  static FOLDER = '/recovery';
  #files;
  #warn;
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Map<string, string>} The version of each file that was last sent to the database. */
  #stored = new Map();
  /** @type {Map<string, Promise<boolean>>} By stem. */
  #claims = new Map();
  #pending = 0;
  #hasFailed = false;

  /**
   * Fills the folder with the copies that no other tab has.
   * @param {Files} files @param {(text: string) => void} warn
   */
  static async open(files, warn) {
    const store = new RecoveryStore();
    store.#files = files;
    store.#warn = warn;
    files.mkdir(RecoveryStore.FOLDER);
    await store.#load().catch(console.warn); // `store` tells the user, once there is something to lose.
    return store;
  }

  /** Whether the database has all that the folder has. */
  get isStored() {
    return this.#pending === 0 && !this.#hasFailed;
  }

  /** Sends the database whatever has changed in the folder. */
  store() {
    const names = this.#files.readdir(RecoveryStore.FOLDER).filter((name) => !name.startsWith('.'));
    const changed = names.filter((name) => this.#stored.get(name) !== this.#versionOf(name));
    const removed = [...this.#stored.keys()].filter((name) => !names.includes(name));
    if (changed.length + removed.length === 0) return;
    for (const name of changed) this.#stored.set(name, this.#versionOf(name));
    for (const name of removed) this.#stored.delete(name);
    ++this.#pending;
    this.#write(changed, removed)
      .catch((error) => {
        if (!this.#hasFailed) this.#warn(`Unsaved work would not outlast this page: ${error?.message}`);
        this.#hasFailed = true;
      })
      .finally(() => --this.#pending);
  }

  async #load() {
    const request = indexedDB.open('sinew-recovery');
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    this.#database = await resultOf(request);
    const read = () => this.#database.transaction(STORE).objectStore(STORE);
    for (const name of await resultOf(read().getAllKeys())) {
      const bytes = (await this.#claim(stemOf(name))) && (await resultOf(read().get(name)));
      if (!bytes) continue;
      this.#files.writeFile(`${RecoveryStore.FOLDER}/${name}`, bytes, {canOwn: true});
      this.#stored.set(name, this.#versionOf(name));
    }
  }

  /** @param {string[]} changed @param {string[]} removed */
  async #write(changed, removed) {
    if (!this.#database) throw new Error('the browser allows it no storage');
    const transaction = this.#database.transaction(STORE, 'readwrite');
    for (const name of changed) {
      this.#claim(stemOf(name));
      transaction.objectStore(STORE).put(this.#files.readFile(`${RecoveryStore.FOLDER}/${name}`), name);
    }
    for (const name of removed) transaction.objectStore(STORE).delete(name);
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** Resolves to whether this page has the stem. Over plain HTTP there are no locks, and every page has every stem. */
  #claim(stem) {
    if (!this.#claims.has(stem)) {
      this.#claims.set(
        stem,
        new Promise((resolve) => {
          if (!navigator.locks) return resolve(true);
          navigator.locks
            .request(`sinew-recovery-${stem}`, {ifAvailable: true}, (lock) => {
              resolve(lock !== null);
              return lock && new Promise(() => {});
            })
            .catch(() => resolve(true));
        }),
      );
    }
    return this.#claims.get(stem);
  }

  /** A file that is replaced has a new inode. */
  #versionOf(name) {
    const {ino, size, mtime} = this.#files.stat(`${RecoveryStore.FOLDER}/${name}`);
    return `${ino} ${size} ${mtime.getTime()}`;
  }
}
