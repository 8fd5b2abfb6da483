// One run that is being played: the frames so far, and the offer at which it waits.
import { Job } from "../api.js";
import { store } from "../store.js";

/** @typedef {{document: number, draft_at: number, is_diagram: boolean, run: number, player: string}} Setup */

export class Session {
  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    /**
     * `player` is "me", or what --play takes.
     * @type {Setup}
     */
    this.setup = { document: 0, draft_at: 0, is_diagram: false, run: 1, player: "me" };
    /**
     * From step 0.
     * @type {Frame[]}
     */
    this.frames = [];
    this.shown = 0;
    /**
     * Those made in the step after the last frame.
     * @type {number[]}
     */
    this.picks = [];
    /**
     * The latest answer; null while the next is awaited.
     * @type {Played | null}
     */
    this.answer = null;
    /** @type {Played | null} */
    this.advice = null;
    this.isAdvising = false;
    /** @type {string[]} */
    this.labels = [];
    this.steps = 0;
    /** Counts the questions, so that an answer to an earlier one is known. */
    this.turn = 0;
    /** @type {Job<Played>} */
    this.job = new Job("play", (result, asked) => asked.turn === this.turn && this.take(result));
    /** @type {Job<Played>} */
    this.adviser = new Job("advice", (result, asked) => {
      if (asked.turn === this.turn) Object.assign(this, { advice: result, isAdvising: false });
      onChange();
    });
  }

  /** @param {string} player */
  request(player) {
    const { document, run } = this.setup;
    const { steps, seed } = store.work.study;
    return {
      documents: [document],
      run,
      turn: this.turn,
      study: { steps, seed, play: [player] },
      first: this.frames.length,
      picks: [...this.frames.flatMap((frame) => frame.picks || []), ...this.picks],
    };
  }

  fetch() {
    const { player, is_diagram } = this.setup;
    Object.assign(this, { turn: this.turn + 1, answer: null, advice: null, isAdvising: false });
    // A diagram's default player presses no button, and so is offered none.
    this.job.ask({
      ...this.request(player !== "me" ? player : is_diagram ? "random" : "default"),
      is_watched: player !== "me",
    });
    this.onChange();
  }

  /** @param {Played} result */
  take(result) {
    if (result.frames && result.frames.some(({ step }) => step > 0)) this.picks = [];
    this.frames.push(...(result.frames || []));
    Object.assign(this, { answer: result, labels: result.labels || this.labels, steps: result.steps || 0 });
    this.onChange();
  }

  /**
   * Forgets what comes after that step, and goes on from there.
   * @param {number} step -1 for all
   */
  rewind(step) {
    Object.assign(this, { frames: this.frames.slice(0, step + 1), shown: Math.max(0, step), picks: [] });
    this.fetch();
  }

  isAtLastFrame() {
    return this.shown >= this.frames.length - 1;
  }

  offer() {
    return this.answer && this.isAtLastFrame() ? this.answer.offer : undefined;
  }

  isOver() {
    return Boolean(this.answer && this.isAtLastFrame() && (this.answer.is_over || !this.answer.ok));
  }

  /** Returns whether there was a next frame to show. */
  advance() {
    const moves = !this.isAtLastFrame();
    if (moves) this.shown++;
    if (this.answer && this.isAtLastFrame() && !this.offer() && !this.isOver()) this.fetch();
    this.onChange();
    return moves;
  }

  /** @param {number} place among the options, or -1 to pass */
  pick(place) {
    this.picks.push(place);
    this.fetch();
  }

  /** @param {string} objective */
  askAdvice(objective) {
    this.isAdvising = true;
    this.adviser.ask(this.request(objective));
    this.onChange();
  }
}
