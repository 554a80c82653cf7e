// The calls on a game take effect in the order in which they were made.

export class Turns {
  private latest: Promise<unknown> = Promise.resolve();

  take<T>(act: () => Promise<T>): Promise<T> {
    const result = this.latest.then(act);
    // A failure is its own caller's to handle, and must not stop the calls after it.
    this.latest = result.catch(() => {});
    return result;
  }
}
