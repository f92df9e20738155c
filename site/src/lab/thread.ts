/** `fatal` says that the worker can answer no more. */
export type Answer<Result> = { progress: unknown } | { result: Result } | { error: string; fatal: boolean };
export type Watch<Progress> = { onProgress?: (progress: Progress) => void; signal?: AbortSignal };

/** A worker that answers one question at a time, and is replaced when it fails or is interrupted. */
export class Thread<Question, Result> {
  /** How often the worker's state has been lost. */
  restarts = 0;
  #worker?: Worker;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly start: () => Promise<Worker>) {}

  protected ask<Progress>(question: Question, { onProgress, signal }: Watch<Progress> = {}): Promise<Result> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = () => reject(signal?.reason);
      signal?.addEventListener('abort', abort);
      this.#queue = this.#queue
        .then(() => this.#run(question, { onProgress, signal }))
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', abort));
    });
  }

  async #run<Progress>(question: Question, { onProgress, signal }: Watch<Progress>): Promise<Result> {
    this.#worker ??= await this.start();
    signal?.throwIfAborted();
    const worker = this.#worker;
    const finished = new AbortController();
    const untilFinished = { signal: finished.signal };
    return new Promise<Result>((resolve, reject) => {
      // Code that is running reads no messages, so only the end of its worker stops it.
      const discard = (reason: unknown) => {
        finished.abort();
        worker.terminate();
        this.#worker = undefined;
        this.restarts++;
        reject(reason);
      };
      const hear = ({ data }: MessageEvent<Answer<Result>>) => {
        if ('progress' in data) onProgress?.(data.progress as Progress);
        else if ('result' in data) resolve(data.result);
        else (data.fatal ? discard : reject)(new Error(data.error));
      };
      const crash = ({ message }: ErrorEvent) => discard(new Error(message || 'the worker did not start'));
      signal?.addEventListener('abort', () => discard(signal.reason), untilFinished);
      worker.addEventListener('message', hear, untilFinished);
      worker.addEventListener('error', crash, untilFinished);
      worker.postMessage(question);
    }).finally(() => finished.abort());
  }
}
