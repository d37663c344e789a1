// All that the command prints goes through here.

/** Messages quote the input, and with these it could move the cursor or reorder a line. */
const CONTROLS = /(?!\n)[\p{Cc}\p{Bidi_Control}]/gu;

const line = (text: string): string => `${text.trimEnd().replace(CONTROLS, "\uFFFD")}\n`;

export function print(text: string): void {
  process.stdout.write(line(text));
}

export function complain(text: string): void {
  process.stderr.write(line(`compactify: ${text}`));
}

/** A line on standard error that overwrites itself. Only a terminal gets it. */
export class Progress {
  static readonly #INTERVAL_MS = 100;
  #shownAt = performance.now();

  show(text: () => string): void {
    if (!process.stderr.isTTY || performance.now() - this.#shownAt < Progress.#INTERVAL_MS) return;
    this.#shownAt = performance.now();
    process.stderr.write(`\r${text()}`);
  }

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  }
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave when it has seen enough.
  if (error.code === "EPIPE") return;
  complain(`Cannot write to standard output: ${error.message}`);
  process.exitCode = 1;
});
