import { compiledModule } from "../api/core.js";
import type { JobView } from "../wasm/compactify.js";
import type { FromWorker, ToWorker } from "./messages.js";

/** The bundled text of main.ts, put in by the build: a worker's URL would fail from file://. */
declare const WORKER_SOURCE: string;
let workerUrl: string | undefined;

/** Keeps a worker running for as long as a figure's view asks for a job. */
export class JobSlot {
  readonly #receive: (message: FromWorker) => void;
  #worker: Worker | undefined;
  #run: number | undefined;

  constructor(receive: (message: FromWorker) => void) {
    this.#receive = receive;
  }

  follow(job: JobView<unknown> | null | undefined, file?: Blob): void {
    if (job?.run === this.#run) return;
    this.#worker?.terminate();
    this.#run = job?.run;
    this.#worker = job ? this.#start({ module: compiledModule(), ...job, file }) : undefined;
  }

  #start(message: ToWorker): Worker {
    workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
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
