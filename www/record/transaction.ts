// Follows one session's transaction from the outside, by its statements and their replies.

import type { Statement } from "./script/statements.js";
import type { Reply } from "./server.js";

const ENDING = /^(COMMIT|END|ROLLBACK|ABORT)( WORK| TRANSACTION)?( AND (NO )?CHAIN)?$/;
const ROLLBACK_TO = /^ROLLBACK( WORK| TRANSACTION)? TO /;
/** `PlannedStmtRequiresSnapshot` says no to these. */
const NEEDS_NO_SNAPSHOT =
  /^(BEGIN|START|SAVEPOINT|RELEASE|ROLLBACK|SET|RESET|SHOW|LOCK|LISTEN|UNLISTEN|NOTIFY|CHECKPOINT)\b/;

/** How a statement ends a transaction, if it does. */
export function endingOf({ words }: Statement): { commits: boolean; chains: boolean } | undefined {
  const [, verb, , chain, no] = words.join(" ").match(ENDING) ?? [];
  return verb
    ? { commits: verb === "COMMIT" || verb === "END", chains: !!chain && !no }
    : undefined;
}

export class Transaction {
  status: Reply["status"] = "I";
  isolation = "";
  /** Until it has, a query of the recorder's would take its snapshot early and fix its level. */
  hasQueried = false;
  /** Whether it has run `LOCK`. */
  hasLocked = false;
  /** From the outermost. */
  savepoints: string[] = [];

  follow(statement: Statement, reply: Reply): void {
    this.status = reply.status;
    const words = statement.words.join(" ");
    if (reply.status === "I" || endingOf(statement)) {
      this.hasQueried = false;
      this.hasLocked = false;
      this.savepoints = [];
    } else if (words.startsWith("LOCK")) this.hasLocked = true;
    else if (!NEEDS_NO_SNAPSHOT.test(words)) this.hasQueried = true;
    else if (!reply.error) this.#followSavepoints(words, identifier(statement.words.at(-1)));
  }

  #followSavepoints(words: string, name: string): void {
    const at = this.savepoints.lastIndexOf(name);
    if (words.startsWith("SAVEPOINT")) this.savepoints.push(name);
    else if (words.startsWith("RELEASE")) this.savepoints = this.savepoints.slice(0, at);
    else if (ROLLBACK_TO.test(words)) this.savepoints = this.savepoints.slice(0, at + 1);
  }
}

/** In quotes, as the server reads it. */
function identifier(word = ""): string {
  return word.startsWith('"') ? word : `"${word.toLowerCase()}"`;
}
