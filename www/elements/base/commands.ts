// The one way to a running figure: it catches each refusal, and has the figure drawn again.

import { fieldsOf } from "../../controls/settings.js";
import { loadFullScript, needsFullScript } from "../../scripts/full-script.js";
import type { FigureHandle, Transport } from "../../wasm/compactify.js";
import type { FromWorker } from "../../worker/messages.js";

interface Hooks {
  figure(): FigureHandle | undefined;
  form(): HTMLFormElement | null;
  /** Gives the error's message. */
  refused(error: unknown): string;
  trapped(): void;
  /** The user has done something. */
  acted(): void;
  changed(): void;
}

export class Commands<Command> {
  /** Why the last thing that the user asked for was not done. */
  refusal = "";

  /** Whether the user has done anything that would be a loss. */
  hasActed = false;

  readonly #hooks: Hooks;
  /** What would touch the figure waits here while it is reserved. */
  #waiting: (() => void)[] | undefined;

  constructor(hooks: Hooks) {
    this.#hooks = hooks;
  }

  /** Passes on what the user did. A refusal is shown in the figure. */
  readonly send = (command: Command): void => {
    this.attempt((figure) => figure.apply(command));
  };

  /** Passes on what is no act of the user's, and so no reason to take a message away. */
  sendQuietly(command: Command): boolean {
    return this.attempt((figure) => figure.apply(command), true);
  }

  /** Sends `command` only if the figure accepts its form as that stands now. */
  sendAfterForm(command: Command): void {
    const form = this.#hooks.form();
    if (form && !this.attempt((figure) => figure.apply({ fields: fieldsOf(form) }))) return;
    this.send(command);
  }

  /** Tells whether the player had anywhere to go. */
  readonly transport = (command: Transport): boolean => {
    let moved = false;
    this.attempt((figure) => {
      moved = figure.drive(command);
    });
    return moved;
  };

  readonly reportFromWorker = (message: FromWorker): void => {
    this.attempt((figure) => {
      figure.apply({
        job: "error" in message ? "cancel" : { report: [message.report, message.progress] },
      });
      if ("error" in message) throw new Error(message.error);
    }, true);
  };

  /** Tells whether the figure went along with `action`. */
  attempt(action: (figure: FigureHandle) => void, isQuiet = false): boolean {
    const figure = this.#hooks.figure();
    const again = (): void => void this.attempt(action, isQuiet);
    this.#waiting?.push(again);
    if (!figure || this.isReserved) return false;
    let isRefusalOver = false;
    try {
      action(figure);
      if (!isQuiet) {
        isRefusalOver = this.refusal !== "";
        [this.refusal, this.hasActed] = ["", true];
        this.#hooks.acted();
      }
      return true;
    } catch (error) {
      // A refusal changes nothing, so it is safe to try again.
      if (needsFullScript(error)) loadFullScript().then(again, this.refuse);
      else this.refusal = this.#hooks.refused(error);
      if (error instanceof WebAssembly.RuntimeError) this.#hooks.trapped();
      return false;
    } finally {
      this.#hooks.changed();
      // A field must not go on showing what was refused, once its message is gone.
      if (isRefusalOver) this.#hooks.form()?.reset();
    }
  }

  /** Shows an error that came up outside the figure. */
  readonly refuse = (error: unknown): void => {
    this.attempt(() => {
      throw error;
    });
  };

  get isReserved(): boolean {
    return this.#waiting !== undefined;
  }

  /** Lets `use` alone move the player, while the figure stays as it was drawn last. */
  async reserve<Result>(use: () => Promise<Result>): Promise<Result> {
    const waiting: (() => void)[] = [];
    this.#waiting = waiting;
    this.#hooks.changed();
    try {
      return await use();
    } finally {
      this.#waiting = undefined;
      this.#hooks.changed();
      for (const action of waiting) action();
    }
  }

  whenFree(action: () => void): void {
    if (this.#waiting) this.#waiting.push(action);
    else action();
  }
}
