// Calls to the server, and its jobs.

const RETRY_MS = 700;

/** @type {(isThere: boolean) => void} */
let notePresence = () => {};

/** @param {(isThere: boolean) => void} listener */
export function watchServer(listener) {
  notePresence = listener;
}

/**
 * @param {string} text
 * @returns {any}
 */
function failure(text) {
  return { ok: false, messages: [{ severity: "error", file: null, line: 0, text }] };
}

/**
 * It never throws: a failure is an answer with an error.
 * @template {Answer} Result
 * @param {string} name
 * @param {Fields} fields
 * @returns {Promise<Result>}
 */
export async function call(name, fields) {
  const body = JSON.stringify(fields);
  try {
    // A short call outlives its page, so that closing the tab loses no edit.
    const response = await fetch(name, { method: "POST", body, keepalive: body.length < 15000 });
    notePresence(response.status !== 403);
    return response.ok ? await response.json() : failure(await response.text());
  } catch (error) {
    if (body.length > 8e6) return failure("A request holds at most 8 MB.");
    notePresence(false);
    return failure("The studio has stopped.");
  }
}

/**
 * A kind of job. Asking again replaces what was asked before, so only the latest answer is waited for.
 * @template {Answer} Result
 */
export class Job {
  /**
   * @param {string} job
   * @param {(result: Result, asked: Fields) => void} onResult
   * @param {(progress: Progress | null | undefined) => void} [onProgress] null while it knows none, undefined
   * at the end
   */
  constructor(job, onResult, onProgress = () => {}) {
    this.job = job;
    this.onResult = onResult;
    this.onProgress = onProgress;
    /** @type {Fields | null} */
    this.wanted = null;
    this.isRunning = false;
    this.ticket = 0;
    this.key = "";
  }

  /** @param {Fields} fields */
  ask(fields) {
    this.wanted = fields;
    if (!this.isRunning) this.work();
  }

  /**
   * Unless the same was asked last.
   * @param {Fields} fields
   * @param {unknown} [context] whatever else it depends on
   */
  want(fields, context) {
    const key = JSON.stringify([fields, context]);
    if (key !== this.key) this.ask(fields);
    this.key = key;
  }

  cancel() {
    return call("cancel", { job: this.job, ticket: this.ticket });
  }

  async work() {
    this.isRunning = true;
    while (this.wanted) {
      const asked = this.wanted;
      this.wanted = null;
      await this.follow(asked);
    }
    this.isRunning = false;
    this.onProgress(undefined);
  }

  /**
   * With a ticket among the fields, it takes up a job that runs already.
   * @param {Fields} asked
   */
  async follow(asked) {
    /** @type {JobAnswer<Result>} */
    let answer = await call(asked.ticket ? "follow" : "start", { job: this.job, ...asked });
    this.ticket = answer.ticket;
    while (answer.ok && !answer.result && !answer.is_replaced && !this.wanted) {
      this.onProgress(answer.progress || null);
      answer = await call("follow", { job: this.job, ticket: answer.ticket });
    }
    if (answer.result || !answer.ok) {
      this.onResult(answer.result || /** @type {any} */ (answer), asked);
    } else if (answer.is_replaced && !asked.ticket) {
      // Another tab has taken the job's thread. The one that is looked at tries again.
      do await new Promise((resume) => setTimeout(resume, RETRY_MS));
      while (document.hidden && !this.wanted);
      this.wanted = this.wanted || asked;
    }
  }
}
