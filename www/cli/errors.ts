import { getSystemErrorMap } from "node:util";

/** The fault lies in the command line, and not in the input. */
export class UsageError extends Error {}

/** Runs what can fail only for a wrong option. */
export function blamingOptions<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Words the system's refusal without its codes and call names. Any other error stays as it is. */
export function explained(attempt: string, error: unknown): unknown {
  const { errno, syscall } = error as NodeJS.ErrnoException;
  const reason = syscall && errno && getSystemErrorMap().get(errno)?.[1];
  return reason ? new Error(`Cannot ${attempt}: ${reason}.`) : error;
}
