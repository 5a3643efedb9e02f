const REMEMBERED_CHARACTERS = 50_000_000;
const PAUSE_THAT_ENDS_TYPING = 1000;

/** @typedef {{script: string, game: number | null, route?: number[]}} Version */
/** @typedef {"click" | "typing" | "note" | "bot"} Cause */

/** Every version of the script, however it came about. */
export class UndoHistory {
  /** @param {Version} first */
  constructor(first) {
    this.versions = [first];
    this.index = 0;
    /** @type {Cause | null} */
    this.cause = null;
    this.time = 0;
  }

  /** Adds a version. A run of typing is one step, and so is a click with the bots' answers. @param {Version} version @param {Cause} cause */
  add(version, cause) {
    if (version.script === this.versions[this.index].script) return;
    const goesOn = cause === this.cause && cause !== "click" && Date.now() - this.time < PAUSE_THAT_ENDS_TYPING;
    const joins = goesOn || (cause === "bot" && (this.cause === "click" || this.cause === "bot"));
    this.versions.splice(joins ? this.index : this.index + 1, Infinity, version);
    while (this.versions.length > 2 && this.versions.length * version.script.length > REMEMBERED_CHARACTERS) this.versions.shift();
    Object.assign(this, { index: this.versions.length - 1, cause, time: Date.now() });
  }

  /** Notes the position shown, so that an undo comes back to it. @param {number | null} game @param {number[]} route */
  notePosition(game, route) {
    Object.assign(this.versions[this.index], { game, route });
  }

  /** @param {number} direction */
  has(direction) {
    return this.index + direction in this.versions;
  }

  /** @param {number} direction */
  step(direction) {
    this.cause = null;
    return this.has(direction) ? this.versions[(this.index += direction)] : null;
  }
}
