import { attempt, say, which } from "../shell.js";

/**
 * Installs from conda-forge, if a program for that is at hand.
 * @param {string} prefix the folder that gets `bin`
 * @param {string[]} packages
 */
export function tryConda(prefix, ...packages) {
  const conda = which("micromamba", "mamba", "conda");
  if (!conda) return;
  say(`Fetching ${packages[0]} from conda-forge into ${prefix}`);
  attempt(conda, "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", ...packages);
}
