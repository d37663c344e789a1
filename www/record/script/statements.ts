// Reads a script: its statements, and what the comments above them say.

import { grouped, MAX_SESSIONS, MAX_STEPS } from "../limits.js";
import { type Piece, split } from "./split.js";
import type { Token } from "./tokens.js";

export interface Statement extends Pick<Piece, "sql" | "line" | "words"> {
  session: string;
  /** The writer's caption, or nothing. */
  comment: string;
  hidden: boolean;
  /** The table that the writer has asked to follow. */
  table: string | undefined;
  /** What the figure is to do from this step on, as pairs of a name and a value. */
  directions: [string, string][];
}

const DIRECTION = /^(session|table|columns|parts|highlight|block)\s*:\s*(.*)$/i;
const MARK = /^(hide|start)$/i;

export function statementsOf(script: string): Statement[] {
  const statements: Statement[] = [];
  let lastLine = 0;
  for (const { sql, line, endLine, words, comments } of split(cleaned(script))) {
    const previous = statements.at(-1);
    const { session = "main", table } = previous ?? {};
    const statement = {
      sql,
      line,
      words,
      session,
      table,
      comment: "",
      hidden: false,
      directions: [],
    };
    let captionEnd = 0;
    for (const comment of comments) {
      const lines = linesOf(comment);
      const caption = lines.filter((text) => !DIRECTION.test(text) && !MARK.test(text)).join(" ");
      const trails = previous !== undefined && comment.line === lastLine;
      for (const text of lines) direct(text, statement, trails ? previous : statement, statements);
      if (trails) previous.comment ||= caption;
      else if (caption) {
        // A blank line sets a comment apart, such as a file's title.
        const continues = comment.line <= captionEnd + 1;
        statement.comment = continues ? `${statement.comment} ${caption}`.trim() : caption;
      }
      if (caption || comment.line <= captionEnd + 1) {
        captionEnd = comment.line + comment.text.split("\n").length - 1;
      }
    }
    if (!sql) break;
    ensureRecordable(statement, statements.length);
    statements.push(statement);
    lastLine = endLine;
  }
  ensureTellsStory(statements);
  return statements;
}

/** Names a statement in a message. */
export function named({ sql, line }: Statement): string {
  const flat = sql.replace(/\s+/g, " ").replace(/;$/, "");
  return `The statement on line ${line} (${flat.length > 70 ? `${flat.slice(0, 69)}…` : flat})`;
}

function cleaned(script: string): string {
  if (typeof script !== "string") throw new Error("Give the script as a string of SQL.");
  if (script.includes("\0")) {
    throw new Error("The script holds zero bytes, so it is binary or UTF-16. Save it as UTF-8.");
  }
  return script.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** Without the comment's marks, and without lines that are only a rule. */
function linesOf({ text }: Token): string[] {
  const lines = text.startsWith("--")
    ? [text.replace(/^-+/, "")]
    : text
        .slice("/*".length, -"*/".length)
        .split("\n")
        .map((line) => line.replace(/^\s*\*+/, ""));
  return lines.map((line) => line.trim()).filter((line) => !/^[-=*#\s]*$/.test(line));
}

/** Follows `text` if it is a direction. `beside` is the statement that the comment belongs to. */
function direct(text: string, next: Statement, beside: Statement, earlier: Statement[]): void {
  const [, key = text, value = ""] = text.match(DIRECTION) ?? [];
  const name = key.toLowerCase();
  if (name === "hide") beside.hidden = true;
  else if (name === "start") for (const statement of earlier) statement.hidden = true;
  else if (!DIRECTION.test(text)) return;
  else if (name !== "session" && name !== "table") beside.directions.push([name, value]);
  else if (value) next[name] = value;
  else throw new Error(`The comment "-- ${text}" needs a name after the colon.`);
}

function ensureRecordable(statement: Statement, earlier: number): void {
  if (earlier === MAX_STEPS) {
    throw new Error(
      `The script has more than ${grouped(MAX_STEPS)} statements, which is a story's limit. ` +
        "One INSERT with generate_series can stand for many.",
    );
  }
  if (/^COPY .*\bFROM STDIN\b/.test(statement.words.join(" "))) {
    throw new Error(`${named(statement)} reads its rows from psql. Write an INSERT instead.`);
  }
}

function ensureTellsStory(statements: Statement[]): void {
  if (statements.length === 0) throw new Error("The script has no statements.");
  if (statements.every(({ hidden }) => hidden)) {
    throw new Error('Every statement is hidden. Put "-- start" above the first one to show.');
  }
  if (new Set(statements.map(({ session }) => session)).size > MAX_SESSIONS) {
    throw new Error(`The script has more than ${MAX_SESSIONS} sessions, which is a story's limit.`);
  }
}
