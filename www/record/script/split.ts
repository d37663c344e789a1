// Finds where statements end, as psql does.

import { type Token, tokens } from "./tokens.js";

export interface Piece {
  /** As typed, from its first word to its semicolon. Empty for the comments at a script's end. */
  sql: string;
  line: number;
  /** Its words outside brackets, in upper case, and its quoted names and strings as they are. */
  words: string[];
  /** The comments between the statement before and this one. */
  comments: Token[];
  endLine: number;
}

export function* split(script: string): Generator<Piece> {
  let comments: Token[] = [];
  let statement: Unfinished | undefined;
  for (const token of tokens(script)) {
    if (token.kind === "space") continue;
    if (token.kind === "comment") {
      if (!statement) comments.push(token);
      continue;
    }
    if (token.text === "\\") refuseCommand(script, token);
    if (!statement && token.text === ";") continue;
    statement ??= new Unfinished(token);
    if (statement.endsWith(token)) {
      yield statement.finish(script, comments);
      [statement, comments] = [undefined, []];
    }
  }
  yield statement?.finish(script, comments) ?? {
    sql: "",
    line: 0,
    endLine: 0,
    words: [],
    comments,
  };
}

function refuseCommand(script: string, { start, line }: Token): never {
  const command = script.slice(start).match(/^\S{1,30}/)?.[0];
  throw new Error(
    `Line ${line} has ${command}, which is a command of psql and not SQL. ` +
      "Take it out: a story is made of SQL alone.",
  );
}

class Unfinished {
  readonly #first: Token;
  #last: Token;
  readonly #words: string[] = [];
  #brackets = 0;
  /** The `BEGIN ATOMIC` of a routine's body and each `CASE` in it, until their `END`. */
  #blocks = 0;

  constructor(first: Token) {
    this.#first = first;
    this.#last = first;
  }

  /** Takes the next token. */
  endsWith(token: Token): boolean {
    this.#last = token;
    if (token.text === "(") this.#brackets += 1;
    else if (token.text === ")") this.#brackets = Math.max(0, this.#brackets - 1);
    else if (this.#brackets === 0 && token.kind === "quoted") this.#words.push(token.text);
    else if (this.#brackets === 0 && token.kind === "word") this.#word(token.text.toUpperCase());
    return token.text === ";" && this.#brackets === 0 && this.#blocks === 0;
  }

  #word(word: string): void {
    const opensBody = word === "ATOMIC" && this.#words.at(-1) === "BEGIN";
    if (opensBody && this.#words[0] === "CREATE") this.#blocks += 1;
    else if (this.#blocks > 0 && word === "CASE") this.#blocks += 1;
    else if (this.#blocks > 0 && word === "END") this.#blocks -= 1;
    this.#words.push(word);
  }

  finish(script: string, comments: Token[]): Piece {
    const sql = script.slice(this.#first.start, this.#last.start + this.#last.text.length);
    return { sql, line: this.#first.line, endLine: this.#last.line, words: this.#words, comments };
  }
}
