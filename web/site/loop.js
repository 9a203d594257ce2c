// Gives the viewer its turns: with each of the browser's frames while anything moves, and seldom otherwise.

/** A tap takes a turn each to hover, press, release and act. */
const MAX_TURNS_AT_ONCE = 6;
/** s. A shorter wait is left to the next frame. */
const MIN_SLEEP = 0.02;

export class Loop {
  isRunning = true;
  #viewer;
  #onFailure;
  #afterTurn;
  #frame = 0;
  #timer = 0;

  /** @param {Viewer} viewer @param {(error: Error) => void} onFailure @param {() => void} afterTurn */
  constructor(viewer, onFailure, afterTurn) {
    this.#viewer = viewer;
    this.#onFailure = onFailure;
    this.#afterTurn = afterTurn;
  }

  /** Calls into the viewer, which then gets a turn in the next frame. @param {() => void} call */
  post(call) {
    this.#guarded(call);
    this.#wake();
  }

  /**
   * Likewise, but the viewer deals with its events at once. A phone opens its keyboard or its picker only during a tap.
   * @param {() => void} call
   */
  postNow(call) {
    this.#guarded(() => {
      call();
      for (let turns = 0; turns < MAX_TURNS_AT_ONCE && this.#viewer.hasEvents(); ++turns) this.#turn();
    });
  }

  stop() {
    this.isRunning = false;
  }

  #guarded(call) {
    try {
      if (this.isRunning) call();
    } catch (error) {
      console.error(error);
      this.#onFailure(error);
    }
  }

  #wake() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#guarded(() => this.#turn());
    });
  }

  #turn() {
    const seconds = this.#viewer.turn();
    this.#afterTurn();
    clearTimeout(this.#timer);
    if (seconds < MIN_SLEEP || this.#viewer.hasEvents()) return this.#wake();
    this.#timer = setTimeout(() => this.#wake(), 1000 * seconds);
  }
}
