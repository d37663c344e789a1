// The oldest browsers that docs/elements.md names. esbuild prefixes the styles for them, and
// rewrites or refuses syntax that they lack.

export const BROWSERS = { Chrome: "123", Firefox: "125", Safari: "17.5" };

export const BROWSER_TARGETS = Object.entries(BROWSERS).map(
  ([name, version]) => `${name.toLowerCase()}${version}`,
);
