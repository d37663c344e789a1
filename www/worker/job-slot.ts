import { compiledModule, core } from "../api/core.js";
import { services } from "../scripts/full-script.js";
import type { JobView } from "../wasm/compactify.js";
import type { FromWorker, ToWorker, WorkerKit } from "./messages.js";

/** The bundled text of main.ts, put in by the build: a worker's URL would fail from file://. */
declare const WORKER_SOURCE: string;
let workerUrl: string | undefined;

export function ownWorkerKit(): WorkerKit {
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  return { url: workerUrl, module: compiledModule() };
}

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
    const { url, module } = core().has_job(name) ? ownWorkerKit() : services().workerKit();
    const message: ToWorker = { module, name, request, file: this.file };
    const worker = new Worker(url);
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
