// Keys and typed text, as GLFW would report them. The browser keeps every shortcut that the viewer has not named.

const RELEASE = 0,
  PRESS = 1,
  REPEAT = 2;
const SHIFT = {key: 340, bit: 1},
  CONTROL = {key: 341, bit: 2};
const BACKSPACE = 259,
  ENTER = 257;

/** GLFW's codes for keys that type nothing, by `KeyboardEvent.key`. */
const COMMANDS = new Map(
  Object.entries({
    Escape: 256,
    Enter: ENTER,
    Tab: 258,
    Backspace: BACKSPACE,
    Delete: 261,
    ArrowRight: 262,
    ArrowLeft: 263,
    ArrowDown: 264,
    ArrowUp: 265,
    Home: 268,
    End: 269,
  }),
);
/** The US layout's characters, which are GLFW's codes for the other keys, by `KeyboardEvent.code`. */
const US_SYMBOLS = new Map(
  Object.entries({
    Space: ' ',
    Quote: "'",
    Comma: ',',
    Minus: '-',
    Period: '.',
    Slash: '/',
    Semicolon: ';',
    Equal: '=',
    BracketLeft: '[',
    Backslash: '\\',
    BracketRight: ']',
    Backquote: '`',
  }),
);

/** The field always holds this, so that a phone's Backspace has something to delete. */
const FILLER = ' '.repeat(64);

/** @param {KeyboardEvent} event @returns {number} -1 for a key that GLFW has no code for. */
function codeOf(event) {
  const character = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1] ?? US_SYMBOLS.get(event.code);
  return COMMANDS.get(event.key) ?? character?.charCodeAt(0) ?? -1;
}

/** AltGr, which types characters, comes as Ctrl and Alt on Windows. @param {KeyboardEvent | PointerEvent} event */
const hasControl = (event) => (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');

export class Keyboard {
  #field;
  #viewer;
  #loop;
  #controlKeys;
  /** @type {Set<number>} */
  #down = new Set();
  #isTyping = false;
  #sentText = FILLER;

  /**
   * @param {HTMLTextAreaElement} field Takes the text that is not typed key by key: from a phone, an input method or
   *     the clipboard.
   * @param {Viewer} viewer @param {import('./loop.js').Loop} loop
   * @param {string} controlKeys The letters that the viewer takes with Ctrl.
   */
  constructor(field, viewer, loop, controlKeys) {
    this.#field = field;
    this.#viewer = viewer;
    this.#loop = loop;
    this.#controlKeys = controlKeys;
    addEventListener('keydown', (event) => loop.post(() => this.#press(event)));
    addEventListener('keyup', (event) =>
      loop.post(() => {
        this.followModifiers(event);
        this.#release(codeOf(event));
        // macOS reports no other release while Command is down.
        if (event.key === 'Meta') this.#down.forEach((key) => this.#release(key));
      }),
    );
    addEventListener('blur', () => loop.post(() => this.#down.forEach((key) => this.#release(key))));
    field.addEventListener('input', () => loop.post(() => this.#sendChanges()));
  }

  /** @param {number} key */
  isDown(key) {
    return this.#down.has(key);
  }

  get isControlDown() {
    return this.isDown(CONTROL.key);
  }

  /** @param {boolean} isTyping Whether one of the viewer's fields has the focus. */
  setTyping(isTyping) {
    if (isTyping === this.#isTyping) return;
    this.#isTyping = isTyping;
    this.#field.value = this.#sentText = FILLER;
    if (isTyping) return this.#field.focus({preventScroll: true});
    this.#field.blur();
  }

  /** Modifiers can change while the page has no focus. @param {KeyboardEvent | PointerEvent} event */
  followModifiers(event) {
    for (const {key} of [SHIFT, CONTROL]) {
      const isHeld = key === SHIFT.key ? event.shiftKey : hasControl(event);
      if (!isHeld) this.#release(key);
      if (!isHeld || this.isDown(key)) continue;
      this.#down.add(key);
      this.#viewer.key(key, 0, PRESS, this.#modifiers());
    }
  }

  #modifiers() {
    return (this.isDown(SHIFT.key) ? SHIFT.bit : 0) | (this.isControlDown ? CONTROL.bit : 0);
  }

  /** @param {KeyboardEvent} event @param {number} key */
  #isForViewer(event, key) {
    const isCommand = COMMANDS.has(event.key);
    if (event.isComposing || (!isCommand && [...event.key].length > 1)) return false;
    // Alt with a key is a shortcut, unless it types a symbol, as Option does on a Mac.
    const isAltShortcut = event.altKey && /\w/.test(event.key);
    if (!hasControl(event)) return this.#isTyping || !(event.key === 'Tab' || isAltShortcut);
    if (event.altKey || event.key === 'Tab') return false;
    if (isCommand) return this.#isTyping;
    const letter = String.fromCharCode(key);
    if (letter === 'V' && this.#isTyping) return false; // The browser pastes into the field.
    return this.#controlKeys.includes(letter) && (!event.shiftKey || letter === 'Z');
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    this.followModifiers(event);
    // With Ctrl, a letter goes by its label, so that Ctrl+Z undoes on any Latin layout.
    const isLabelled = hasControl(event) && /^[ -~]$/.test(event.key);
    const key = isLabelled ? event.key.toUpperCase().charCodeAt(0) : codeOf(event);
    if (!this.#isForViewer(event, key)) return;
    event.preventDefault();
    const label = /^[!-~]$/.test(event.key) ? event.key.charCodeAt(0) : 0;
    this.#viewer.key(key, label, event.repeat ? REPEAT : PRESS, this.#modifiers());
    // macOS reports no release of a key that was pressed with Command.
    if (hasControl(event)) return this.#viewer.key(key, label, RELEASE, this.#modifiers());
    this.#down.add(key);
    if (!COMMANDS.has(event.key)) this.#viewer.text(event.key.codePointAt(0));
  }

  /** @param {number} key */
  #release(key) {
    if (this.#down.delete(key)) this.#viewer.key(key, 0, RELEASE, this.#modifiers());
  }

  /** Sends what has changed in the field as deletions and typing. */
  #sendChanges() {
    const before = [...this.#sentText];
    const after = [...this.#field.value];
    let same = 0;
    while (same < before.length && before[same] === after[same]) ++same;
    const tap = (key) => [PRESS, RELEASE].forEach((action) => this.#viewer.key(key, 0, action, 0));
    // A paste comes while Ctrl is down, and ImGui takes no text then.
    this.#release(CONTROL.key);
    before.slice(same).forEach(() => tap(BACKSPACE));
    for (const character of after.slice(same)) {
      if (character === '\n') tap(ENTER);
      else this.#viewer.text(character.codePointAt(0));
    }
    this.#sentText = this.#field.value;
  }
}
