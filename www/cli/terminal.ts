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

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave when it has seen enough.
  if (error.code === "EPIPE") return;
  complain(`Cannot write to standard output: ${error.message}`);
  process.exitCode = 1;
});
