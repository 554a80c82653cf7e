// A queue of questions for one worker. A question is stopped by ending the worker, so nothing has to cooperate.

import { language } from "../state/settings";
import { startWorker } from "./module";
import type { Answer, Ask, FromWorker, Problem, Progress, Question, ToWorker } from "./protocol";

export class Stopped extends Error {}

export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export class OutOfMemory extends Error {}

export interface Asking {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  contents?: ToWorker["contents"];
}

interface Job extends Asking {
  message: ToWorker;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

export class Lane {
  private worker: Worker | undefined;
  private running: Job | undefined;
  private waiting: Job[] = [];

  /** A question that is no longer wanted gets `graceMs` to finish, which saves starting a new worker. */
  constructor(private readonly graceMs: number) {}

  /** The answer is in the language that the page has now. */
  ask<Name extends Ask>(ask: Name, question: Question<Name>, asking: Asking = {}) {
    return new Promise<Answer<Name>>((resolve, reject) => {
      if (asking.signal?.aborted) return reject(new Stopped());
      const message = { request: { ask, ...question }, language: language.peek(), contents: asking.contents };
      const job: Job = { ...asking, message, resolve, reject };
      asking.signal?.addEventListener("abort", () => this.drop(job), { once: true });
      this.waiting.push(job);
      this.startNext();
    });
  }

  /** WebAssembly never gives memory back, so an idle worker is ended to free it. */
  rest() {
    if (!this.running) this.endWorker();
  }

  private drop(job: Job) {
    job.reject(new Stopped());
    this.waiting = this.waiting.filter((other) => other !== job);
    const end = () => this.running === job && this.endWorker();
    if (this.graceMs > 0) setTimeout(end, this.graceMs);
    else end();
  }

  private endWorker() {
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.startNext();
  }

  private startNext() {
    if (this.running) return;
    this.running = this.waiting.shift();
    if (!this.running) return;
    this.worker ??= this.listenTo(startWorker());
    this.worker.postMessage(this.running.message);
  }

  private listenTo(worker: Worker): Worker {
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => worker === this.worker && this.receive(data);
    worker.onerror = ({ message }) => worker === this.worker && this.receive({ crash: message ?? "the worker failed" });
    return worker;
  }

  private receive(reply: FromWorker) {
    const job = this.running;
    if ("progress" in reply) return job?.onProgress?.(reply.progress);
    if ("crash" in reply) {
      job?.reject(reply.crash === null ? new OutOfMemory() : new Error(reply.crash));
      return this.endWorker();
    }
    if ("problem" in reply) job?.reject(new Refused(reply.problem));
    else job?.resolve(reply.answer);
    this.running = undefined;
    this.startNext();
  }
}

/** For what follows each key and tap: reading the text, and drawing a position. */
export const quick = new Lane(400);
