// A page may load any mix of our scripts, in any order, and some of them twice.

const KEY = Symbol.for("compactify");
const scope = globalThis as { [KEY]?: Record<string, unknown> };

/**
 * The page's one value of this name, made by the first script that asks. Scripts of different
 * releases meet here, so a name keeps its meaning.
 */
export function shared<Value>(name: string, make: () => Value): Value {
  scope[KEY] ??= {};
  const values = scope[KEY];
  if (!(name in values)) values[name] = make();
  return values[name] as Value;
}
