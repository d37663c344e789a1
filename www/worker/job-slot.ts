import { currentCore } from "../api/core.js";
import type { JobView } from "../wasm/compactify.js";
import type { FromWorker, ToWorker } from "./messages.js";

/** Of a blob, since a worker's own URL would fail from file://. */
let workerUrl: string | undefined;

/** Keeps a worker running for as long as a figure's view asks for a job. */
export class JobSlot {
  /** The file that the jobs read. */
  file: Blob | undefined;

  readonly #receive: (message: FromWorker) => void;
  #worker: Worker | undefined;
  #run: number | undefined;

  constructor(receive: (message: FromWorker) => void) {
    this.#receive = receive;
  }

  follow(job: JobView<unknown> | null | undefined): void {
    if (job?.run === this.#run) return;
    this.#worker?.terminate();
    this.#run = job?.run;
    this.#worker = job ? this.#start(job) : undefined;
  }

  stop(): void {
    this.follow(null);
    this.file = undefined;
  }

  #start({ name, request }: JobView<unknown>): Worker {
    const { module, workerSource } = currentCore();
    workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    const message: ToWorker = { module, name, request, file: this.file };
    const worker = new Worker(workerUrl);
    // A message can be on its way when its worker is terminated.
    const receive = (reply: FromWorker): void => {
      if (worker === this.#worker) this.#receive(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
    worker.onerror = () =>
      receive({
        error: "The worker could not run. A content security policy must allow worker-src blob:.",
      });
    worker.postMessage(message);
    return worker;
  }
}
