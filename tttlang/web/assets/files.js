// Open, Recent and Download.
import { byId, element, fieldById, setText } from "../../formats/html/assets/dom.js";
import { dialogById } from "./buttons.js";
import { showError, showNotice, stoppable } from "./messages.js";
import { fillReadOptions, readOptionsOf } from "./new_game.js";
import { Problem, ask, isServerGone } from "./requests.js";
import { Study } from "./study.js";

const MAX_FILE_BYTES = 2_000_000;
const FORMATS = ["ttt", "html", "svg", "sgf", "psq", "pos", "jsonl"];
const FORMATS_OF_MANY = ["html", "sgf", "pos", "jsonl"];

/** @typedef {(source: Source) => Promise<boolean>} LoadScript */

/** Open, and the dialog that asks for the size and rule of a record. */
export class FileOpener {
  /** @param {Study} study @param {LoadScript} loadScript */
  constructor(study, loadScript) {
    this.loadScript = loadScript;
    this.file = { name: "", data: "" };
    /** The script that the file was last read as. */
    this.script = "";
    const picker = fieldById("file"), form = byId("reading-form");
    byId("open").onclick = () => picker.click();
    picker.onchange = async () => {
      const file = picker.files?.[0];
      await this.choose(file).catch(showError);
      picker.value = "";
    };
    byId("read-as").onclick = () => this.offer("Give what the record leaves out. What it states itself stands.",
      study.editor.text === this.script ? "" : "Reading it again leaves out your changes. Ctrl-Z brings them back.");
    form.onsubmit = (event) => {
      event.preventDefault();
      dialogById("reading").close();
      this.open(readOptionsOf(form)).catch(showError);
    };
    study.addEventListener("source", () => (byId("read-as").hidden = true));
  }

  /** @param {File | undefined} file */
  async choose(file) {
    if (!file) return;
    if (file.size > MAX_FILE_BYTES) throw new Problem(`${file.name} is over 2 MB, which is the most that Open takes. To explore it, start ttt gui with its path.`);
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Problem(`Cannot read ${file.name}.`)));
    byId("read-as").hidden = true;
    this.file = { name: file.name, data: btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")) };
    fillReadOptions(byId("reading-form"), {});
    await this.open();
  }

  /** Opens the file, or first shows why its record would be cut short. @param {ReadOptions} [reading] */
  async open(reading) {
    const { name } = this.file;
    const { script, game, fault, suggested, words, is_record } = await stoppable((signal, doing) => {
      doing(`Reading ${name}`);
      return ask("open", { ...this.file, ...reading }, signal);
    });
    const hasNoGame = is_record && !/^GAME/m.test(script);
    if (fault && !reading && (suggested || !hasNoGame)) {
      fillReadOptions(byId("reading-form"), suggested ?? {});
      return this.offer(fault, suggested ? "The settings below fit the whole file." : "");
    }
    if (hasNoGame) throw new Problem(fault || words.join(" "));
    if (!(await this.loadScript({ script, game, name, isUndoable: !byId("read-as").hidden }))) return;
    this.script = script;
    byId("read-as").hidden = !is_record;
    if (words.length) showNotice(words.join(" "), { kind: "fault" });
  }

  /** @param {string} words */
  offer(words, fit = "") {
    setText("reading-words", words);
    setText("reading-fit", fit);
    dialogById("reading").showModal();
  }
}

/** Lists the scripts that were saved in the state folder, and loads the one picked. */
export class RecentGames {
  /** @param {Study} study @param {LoadScript} loadScript */
  constructor(study, loadScript) {
    this.study = study;
    this.loadScript = loadScript;
    byId("recent").onclick = async () => {
      await study.autosave.keep();
      await this.list("recent-list", Infinity).then(() => dialogById("recents").showModal(), showError);
    };
    for (const type of ["source", "work"]) study.addEventListener(type, () => (byId("offer").hidden = true));
  }

  /** Offers the latest few, in a tab that starts afresh. */
  async offer() {
    const count = await this.list("offer-list", 3);
    byId("offer").hidden = !count || this.study.autosave.isUsed;
  }

  /** @param {string} id @param {number} most */
  async list(id, most) {
    const { recent } = await ask("recent");
    byId(id).replaceChildren(...recent.slice(0, most).map(({ key, time, name, title, words }) => {
      const when = new Date(1000 * time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const link = element("a", { href: "#" }, element("span"), element("span", {}, [name, title].filter(Boolean).join(": ") || "A script",
        element("small", { class: "soft" }, [when, words].filter(Boolean).join(". "))));
      link.onclick = (event) => {
        event.preventDefault();
        dialogById("recents").close();
        ask("recall", { key }).then(this.loadScript).catch(showError);
      };
      return element("li", {}, link);
    }));
    return recent.length;
  }
}

/** Sets up Download and its menu of formats. @param {Study} study */
export function offerDownloads(study) {
  const choice = fieldById("format");
  let listed = -1, saved = "";
  addEventListener("beforeunload", (event) => {
    const cannotKeep = isServerGone() || !byId("unkept").hidden;
    if (cannotKeep && (study.autosave.draft || study.typingTimer) && saved !== study.editor.text) event.preventDefault();
  });
  study.addEventListener("state", () => {
    const hasMany = Number(study.state.games.length > 1), chosen = choice.value;
    if (hasMany === listed) return;
    listed = hasMany;
    const one = FORMATS.map((format) => new Option(format));
    const all = FORMATS_OF_MANY.map((format) => new Option(`${format} all`));
    choice.replaceChildren(...(hasMany
      ? [element("optgroup", { label: "All games" }, one[0], ...all), element("optgroup", { label: "This game" }, ...one.slice(1))] : one));
    choice.value = FORMATS.includes(chosen) ? chosen : "ttt";
  });

  /** @param {string} text @param {string} format */
  function save(text, format) {
    const name = study.autosave.name.replace(/\.[^.]*$/, "") || "game";
    const link = element("a", { download: `${name}.${format}`, href: URL.createObjectURL(new Blob([text])) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  byId("download").onclick = async () => {
    const [format, all] = (choice.value || "ttt").split(" ");
    if (study.isFresh || format !== "ttt") await (study.isFresh ? study.queue : study.enqueue());
    // The script needs no server, and is the user's work even if it has errors.
    if (format === "ttt") return save((saved = study.editor.text), format);
    if (isServerGone()) return showNotice("Without the server, only the script can be saved. Choose ttt.", { kind: "fault" });
    await ask("export", { ...study.gameFields, format, all: Boolean(all) }).then(({ text, words }) => {
      save(text, format);
      if (words) showNotice(`Saved, but ${words}.`);
    }, showError);
  };
}
