// A queue of questions for some workers. A question is stopped by ending its worker, so nothing has to cooperate.

import { compile, startThread } from "#platform";
import { NoSolutionError, OutOfMemoryError, PuzzleError } from "./errors.js";
import type { FromWorker, Outcome, Thread, ToWorker } from "./messages.js";
import type { Answer, Ask, Language, Problem, Progress, Question } from "./protocol.js";

export interface PoolOptions {
  /** The most questions that are worked on at once. It is 1 unless given, and answers then come in order. */
  workers?: number;
  /** An aborted question gets this long to finish unseen, which saves starting a new worker. */
  graceMs?: number;
  /** WebAssembly never gives memory back, so workers are ended once the pool has had nothing to do for this long. */
  idleMs?: number;
  /** The language of a question that names none. */
  language?: () => Language;
}

export interface Asking {
  /** Ends the search at once. The call then throws the signal's reason. */
  signal?: AbortSignal;
  /** It is called up to ten times a second during a long search. */
  onProgress?: (progress: Progress) => void;
  /** The language of hints, reasons and errors. */
  language?: Language;
  /** The bytes of the file that an `open` is about. */
  contents?: Uint8Array;
  /** Questions with the same object here go on with one search, so a worker is kept for them until `release`. */
  search?: object;
}

interface Job {
  message: ToWorker;
  asking: Asking;
  resolve(outcome: Outcome): void;
  reject(reason: unknown): void;
}

interface Worker {
  thread: Thread;
  /** Settles once the thread has been sent the engine. */
  isReady: Promise<void>;
  job?: Job;
  search?: object;
}

let compiled: Promise<object> | undefined;

/** It is compiled once, for all workers. After a failure, such as a lost connection, the next call tries again. */
function engine(): Promise<object> {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** Half a surrogate pair is a string to JavaScript, but not to Rust. JSON has it as an escape. */
const asJson = (request: object) =>
  JSON.stringify(request).replace(/\\\\|(\\ud[89a-f]..)/g, (text, half) => (half ? "\ufffd" : text));

/** Sends the engine's requests as they are. Workers start when they are needed, and never keep Node from exiting. */
export class Pool {
  private readonly workers = new Set<Worker>();
  private readonly waiting = new Set<Job>();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: PoolOptions = {}) {}

  async ask<Name extends Ask>(ask: Name, question: Question<Name>, asking: Asking = {}): Promise<Answer<Name>> {
    const language = asking.language ?? this.options.language?.() ?? "en";
    const outcome = await this.run(
      { request: asJson({ ask, ...question }), language, contents: asking.contents },
      asking,
    );
    // Errors are made here, and not when the message comes, so that their stacks lead to the caller.
    if ("problem" in outcome) {
      const problem: Problem = JSON.parse(outcome.problem);
      throw problem.cause === "unsolvable" ? new NoSolutionError(problem) : new PuzzleError(problem);
    }
    if ("crash" in outcome) throw outcome.crash === null ? new OutOfMemoryError() : new Error(outcome.crash);
    return ask === "export"
      ? (outcome.reply as Answer<Name>)
      : JSON.parse(new TextDecoder().decode(outcome.reply)).answer;
  }

  /** Says that no more questions will come for this search. */
  release(search: object): void {
    for (const worker of this.workers) if (worker.search === search) worker.search = undefined;
  }

  /** Ends the workers that have nothing to do, which frees their memory. */
  rest(): void {
    for (const worker of this.workers) if (!worker.job && !worker.search) this.end(worker);
  }

  private run(message: ToWorker, asking: Asking): Promise<Outcome> {
    const { signal } = asking;
    let onAbort = () => {};
    const outcome = new Promise<Outcome>((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { message, asking, resolve, reject };
      onAbort = () => this.drop(job, signal?.reason);
      signal?.addEventListener("abort", onAbort);
      this.waiting.add(job);
      this.startWaiting();
    });
    return outcome.finally(() => signal?.removeEventListener("abort", onAbort));
  }

  private drop(job: Job, reason: unknown) {
    job.reject(reason);
    job.asking = {};
    if (this.waiting.delete(job)) return;
    const stop = () => {
      for (const worker of this.workers) if (worker.job === job) this.end(worker);
      this.startWaiting();
    };
    if (this.options.graceMs) setTimeout(stop, this.options.graceMs);
    else stop();
  }

  private end(worker: Worker) {
    this.workers.delete(worker);
    worker.thread.end();
  }

  private startWaiting() {
    for (const job of this.waiting) {
      try {
        const worker = this.workerFor(job.asking.search);
        if (!worker) return;
        Object.assign(worker, { job, search: job.asking.search });
        worker.thread.setBusy(true);
        worker.isReady
          .then(() => worker.thread.post(job.message))
          .catch((error) => this.receive(worker, { crash: `the engine could not start: ${error}` }));
      } catch (error) {
        // A content security policy may forbid workers.
        job.reject(error);
      }
      this.waiting.delete(job);
    }
  }

  /** A worker that is kept for another search is the last choice, since that search would have to start again. */
  private workerFor(search: object | undefined): Worker | undefined {
    const idle = [...this.workers].filter(({ job }) => !job);
    const free = idle.find((worker) => worker.search === search) ?? idle.find((worker) => !worker.search);
    return free ?? (this.workers.size < (this.options.workers ?? 1) ? this.start() : idle[0]);
  }

  private start(): Worker {
    const thread = startThread((message) => this.receive(worker, message));
    const worker: Worker = { thread, isReady: engine().then((module) => thread.post(module)) };
    this.workers.add(worker);
    return worker;
  }

  private receive(worker: Worker, message: FromWorker) {
    const { job } = worker;
    if (!this.workers.has(worker)) return;
    if ("progress" in message) return job && this.report(job, message.progress);
    job?.resolve(message);
    worker.job = undefined;
    if ("crash" in message) this.end(worker);
    else worker.thread.setBusy(false);
    this.startWaiting();
    this.restLater();
  }

  private report(job: Job, progress: Progress) {
    try {
      job.asking.onProgress?.(progress);
    } catch (error) {
      this.drop(job, error);
    }
  }

  private restLater() {
    if (this.options.idleMs === undefined) return;
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.rest(), this.options.idleMs);
    // Only Node's timers are objects, and only they keep anything alive.
    this.idleTimer.unref?.();
  }
}
