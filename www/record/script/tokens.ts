// Cuts a script into tokens by psql's rules, only as finely as finding a statement's end needs.

export interface Token {
  kind: "space" | "comment" | "word" | "quoted" | "sign";
  text: string;
  start: number;
  /** Where it starts, from 1. */
  line: number;
}

const SPACE = /\s+/y;
const LINE_COMMENT = /--[^\n]*/y;
const WORD = /[\w\u0080-\uffff][\w$\u0080-\uffff]*/y;
const DOLLAR_TAG = /\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$/y;
/** Two strings with a line break between them are one, of the first one's kind. */
const CONTINUATION = /[ \t]*(?:--[^\n]*)?\n(?:\s|--[^\n]*\n)*'/y;

/** `script` has only `\n` for line ends. */
export function* tokens(script: string): Generator<Token> {
  for (let start = 0, line = 1; start < script.length; ) {
    const [kind, end] = tokenAt(script, start);
    if (end === undefined) {
      const what = kind === "comment" ? "comment" : "quoted text";
      throw new Error(`The ${what} that starts on line ${line} never ends.`);
    }
    const text = script.slice(start, end);
    yield { kind, text, start, line };
    line += text.split("\n").length - 1;
    start = end;
  }
}

/** The end is missing if the script ends first. */
function tokenAt(script: string, at: number): [Token["kind"], number | undefined] {
  const space = endOf(SPACE, script, at);
  if (space) return ["space", space];
  if (script.startsWith("--", at)) return ["comment", endOf(LINE_COMMENT, script, at)];
  if (script.startsWith("/*", at)) return ["comment", endOfBlockComment(script, at)];
  if (/^e'/i.test(script.slice(at, at + 2))) return ["quoted", endOfEscapeString(script, at + 2)];
  if (script[at] === "'" || script[at] === '"') {
    // A doubled quote reads as two quoted tokens in a row, which ends in the same place.
    return ["quoted", after(script[at], script, at + 1)];
  }
  const tag = endOf(DOLLAR_TAG, script, at);
  if (tag) return ["quoted", after(script.slice(at, tag), script, tag)];
  const word = endOf(WORD, script, at);
  return word ? ["word", word] : ["sign", at + 1];
}

function endOf(pattern: RegExp, script: string, at: number): number | undefined {
  pattern.lastIndex = at;
  return pattern.test(script) ? pattern.lastIndex : undefined;
}

function after(closer: string, script: string, from: number): number | undefined {
  const found = script.indexOf(closer, from);
  return found < 0 ? undefined : found + closer.length;
}

function endOfBlockComment(script: string, start: number): number | undefined {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (const mark of script.matchAll(marks)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return mark.index + mark[0].length;
  }
  return undefined;
}

function endOfEscapeString(script: string, from: number): number | undefined {
  for (let at = from; at < script.length; ) {
    if (script[at] === "\\" || script.startsWith("''", at)) at += 2;
    else if (script[at] !== "'") at += 1;
    else {
      const continued = endOf(CONTINUATION, script, at + 1);
      if (!continued) return at + 1;
      at = continued;
    }
  }
  return undefined;
}
