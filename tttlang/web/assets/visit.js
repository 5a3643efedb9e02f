import { showNotice, stoppable } from "./messages.js";

/** A key that is equal for the same game, so that no answer is shown for another. @param {View} view @param {Stone[]} choices */
export const signature = (view, choices) => JSON.stringify([view.rule, view.variant, view.players, view.black, view.position, choices]);

/**
 * One stay of the board at one position of one game. It owns all that is true only of that
 * position: its warnings, messages, hints and searches. They end with it, even if the same
 * position comes again.
 */
export class Visit {
  /** @param {string} key tells the position from any other */
  constructor(key = "") {
    this.key = key;
    this.control = new AbortController();
    /** What has been pointed out on the board. @type {Mark[]} */
    this.marks = [];
    /** How often the solver has run out of time here. */
    this.effort = 0;
    /** Whether the user has been asked to find a better move here. */
    this.isExercise = false;
  }

  end() {
    this.control.abort();
  }

  /** Shows a notice, unless the board has moved on. @param {string} words @param {Omit<import("./messages.js").Notice, "words">} details */
  say(words, details = {}) {
    if (!this.control.signal.aborted) showNotice(words, { ...details, until: this.control.signal });
  }

  /**
   * Runs a search, which is stopped if the board moves on.
   * @template Result
   * @param {string} words what it is doing @param {(signal: AbortSignal) => Promise<Result>} work
   */
  search(words, work) {
    const control = new AbortController();
    this.control.signal.addEventListener("abort", () => control.abort());
    return stoppable((signal, doing) => {
      doing(words);
      return work(signal);
    }, control);
  }
}
