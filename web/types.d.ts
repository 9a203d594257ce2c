// What the page's scripts see of the WebAssembly modules. main.cpp defines the viewer's side.

/** The fields of a `SceneLink`, in viewer/ui/scene_link.hpp. */
type LinkEntries = [string, string][];

/** Emscripten's file system. */
interface Files {
  mkdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options: {canOwn: boolean}): void;
  stat(path: string): {ino: number; size: number; mtime: Date};
  unlink(path: string): void;
}

interface Viewer {
  turn(): number;
  openLink(entries: LinkEntries, bundle: Uint8Array): void;
  usePicked(paths: string[]): void;
  notify(text: string, isError: boolean): void;
  key(key: number, label: number, action: number, modifiers: number): void;
  text(codepoint: number): void;
  button(button: number, action: number): void;
  move(x: number, y: number): void;
  scroll(x: number, y: number): void;
  leave(): void;
  touch(finger: number, phase: number, x: number, y: number): void;
  drop(paths: string[]): void;
  refresh(): void;
  useNewFont(): void;
  hasEvents(): boolean;
  hasUnsavedWork(): boolean;
  messages(): string;
}

interface ViewerModule {
  FS: Files;
  canPauseTask(): boolean;
  openViewer(downloads: string, recovery: string): Viewer | string;
  isTyping(): boolean;
  isOverText(): boolean;
  controlKeys(): string;
  opensByItself(name: string): boolean;
}

/** What the viewer's module calls. */
interface Page {
  readonly pixelRatio: number;
  isKeyDown(key: number): boolean;
  copyText(text: string): void;
  requestFont(path: string): boolean;
  pickFiles(): void;
  setAddress(entries: LinkEntries): void;
  shareLink(entries: LinkEntries, bundle: Uint8Array): void;
  watchTask(task: Promise<void>): void;
}

declare module '*/viewer.js' {
  export default function createModule(settings: {
    page: Page;
    importer: import('./site/importer_host.js').ImporterHost;
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
  }): Promise<ViewerModule>;
}

/** Defined by importer.js, once that has loaded. It returns when the import is over. */
declare var runImporter:
  | undefined
  | ((settings: {
      wasmBinary: Uint8Array;
      input: Uint8Array;
      sendReply(failed: boolean, reply: Uint8Array<ArrayBuffer>): void;
      allowSeconds(seconds: number): void;
      printErr(): void;
    }) => void);
