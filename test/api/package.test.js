// The package, as it arrives in someone else's project.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { root } from "../../scripts/shell.js";
import { folderWith, installTarball, runIn } from "../package.js";

const MAIN_JOB = `
  import { HeapPage, init, TidStore } from "compactify";

  await init();
  const page = HeapPage.preset("fresh");
  page.delete(17);
  const { bytesMoved } = page.prune({ algorithm: "sort" });
  const store = new TidStore("radix");
  store.addBlock(4, [17]);
  page.vacuum();
  console.log(JSON.stringify([bytesMoved, store.has(4, 17), page.items()[16]?.lp_flags]));
`;

const newProject = () => folderWith({ "package.json": `{ "type": "module" }`, "job.js": MAIN_JOB });

function assertWorks(project) {
  assert.deepEqual(JSON.parse(runIn(project, [process.execPath, "job.js"])), [5208, true, 0]);
  const command = ["npx", "--no", "--", "compactify", "--page", "churned"];
  assert.match(runIn(project, command), /^sort +5,096 /m);
}

const project = newProject();
installTarball(project);
const dist = join(project, "node_modules", "compactify", "dist");

test("the tarball runs the main job and the command, and records with nothing set up", () => {
  assertWorks(project);
  writeFileSync(join(project, "one.sql"), "CREATE TABLE t AS SELECT 1 AS id;");
  const command = ["npx", "--no", "--", "compactify", "--sql", "one.sql"];
  assert.match(runIn(project, command), /1 new tuple arrives on page 0/);
});

test("only the recorder brings in other packages", () => {
  const stdin = {
    contents: `export * from "compactify"; import "compactify/elements"`,
    resolveDir: project,
  };
  const { metafile } = buildSync({
    stdin,
    bundle: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  const foreign = Object.keys(metafile.inputs).filter(
    (path) => !/compactify\/dist\/|^<stdin>$/.test(path),
  );
  assert.deepEqual(foreign, []);
});

test("a server can import the elements", () => {
  const script = `await import("compactify/elements"); console.log(typeof HTMLElement)`;
  const printed = runIn(project, [process.execPath, "--input-type=module", "-e", script]);
  assert.equal(printed, "undefined\n");

  // Sites also bundle their server's code, for a target with no top-level await.
  const stdin = { contents: `import "compactify/elements"`, resolveDir: project };
  const options = { stdin, bundle: true, platform: "node", target: "es2020", write: false };
  assert.doesNotMatch(buildSync(options).outputFiles[0].text, /customElements/);
});

const IN_A_PAGE = `
  import "compactify/elements";

  import "compactify/elements/heap-page";

  const figure = document.createElement("pg-heap-page");
  await figure.whenReady();
  const steps: number = figure.steps;
  // @ts-expect-error
  figure.send;
`;
const RECORDING = `
  import { Story } from "compactify";
  import { record } from "compactify/record";
  import remarkStories from "compactify/remark";

  const error: string | null | undefined = Story.from(await record("", { timeout: 1 })).steps()[0]?.error;
  remarkStories({ stills: "stills" });
`;
const TYPED = `
  const sum: number = page.prune().bytesMoved + page.header().upper + (page.items()[0]?.lp_len ?? 0);
  // @ts-expect-error
  page.prune({ algorithm: "bubble" });
`;

for (const [kind, source, options] of [
  ["Node", MAIN_JOB + RECORDING, { module: "nodenext", lib: ["es2022"], types: ["node"] }],
  ["bundled", MAIN_JOB + IN_A_PAGE, { module: "preserve", lib: ["es2022", "dom"], types: [] }],
]) {
  test(`the types check in a strict ${kind} project`, () => {
    const compilerOptions = {
      ...options,
      exactOptionalPropertyTypes: true,
      noEmit: true,
      skipLibCheck: false,
      strict: true,
      target: "es2022",
      typeRoots: [join(root, "node_modules", "@types")],
    };
    writeFileSync(join(project, "user.ts"), source + TYPED);
    const settings = JSON.stringify({ compilerOptions, files: ["user.ts"] });
    writeFileSync(join(project, "tsconfig.json"), settings);
    assert.equal(runIn(root, ["npx", "tsc", "--project", project]), "");
  });
}

test("a bundler keeps the elements' registration, and drops an API that is not used", () => {
  const bundled = (contents) => {
    const stdin = { contents, resolveDir: project };
    // This target, the default of many bundlers, has no top-level await.
    const options = { stdin, bundle: true, format: "esm", target: "es2020", write: false };
    return buildSync(options).outputFiles[0].text;
  };
  assert.match(bundled(`import "compactify/elements"`), /customElements\.define/);
  assert.match(bundled(`import "compactify/dist/compactify.js"`), /customElements\.define/);
  assert.doesNotMatch(bundled(`export { init } from "compactify"`), /customElements\.define/);
  assert.equal(bundled(`import { init } from "compactify"`), "");
});

test("each element has an entry, and the heap page's leaves the rest for later", () => {
  const { declarations } = JSON.parse(readFileSync(join(dist, "custom-elements.json"))).modules[0];
  const tags = declarations.map(({ tagName }) => tagName);
  const sizes = {};
  for (const tag of tags) {
    const contents = `import "compactify/elements/${tag.replace("pg-", "")}"`;
    const stdin = { contents, resolveDir: project };
    const options = { stdin, bundle: true, format: "esm", splitting: true, outdir: "out" };
    const { outputs } = buildSync({ ...options, write: false, metafile: true }).metafile;
    const loadedAtOnce = (path) => [
      path,
      ...outputs[path].imports
        .filter(({ kind }) => kind === "import-statement")
        .flatMap((imported) => loadedAtOnce(imported.path)),
    ];
    const paths = [...new Set(loadedAtOnce("out/stdin.js"))];
    sizes[tag] = paths.reduce((sum, path) => sum + outputs[path].bytes, 0);
    assert.ok(sizes[tag] > 100_000, `${tag} was dropped`);
    runIn(project, [process.execPath, "--input-type=module", "-e", contents]);
  }
  assert.ok(sizes["pg-heap-page"] < sizes["pg-vacuum"] / 2, JSON.stringify(sizes));
});

test("the classic scripts' texts, which are large, stand in one module alone", () => {
  // The shorter run of base64 is the unpacker, which every script has.
  const [sample] = readFileSync(join(dist, "compactify.js"), "utf8").match(/[\w+/]{100000}/);
  const holders = readdirSync(dist).filter(
    (file) => file.endsWith(".js") && readFileSync(join(dist, file), "utf8").includes(sample),
  );
  const others = holders.filter((file) => !["compactify.js", "script-texts.js"].includes(file));
  // That one is the chunk which holds the same WebAssembly for the modules.
  assert.equal(others.length, 1, `${others}`);
});

test("every bundled library has its notice", () => {
  const notices = readFileSync(join(dist, "NOTICES.txt"), "utf8");
  // Unminified, a bundle names the file that each of its parts came from.
  const scripts = readdirSync(dist).filter((file) => file.endsWith(".js"));
  const code = scripts.map((file) => readFileSync(join(dist, file), "utf8")).join("\n");
  const bundled = new Set(code.match(/(?<=^\/\/ node_modules\/)(@[^/]+\/)?[^/]+/gm));
  assert.ok(bundled.has("lit-html"));
  for (const name of [...bundled, "serde", "wasm-bindgen"]) {
    assert.match(notices, new RegExp(`^${name} \\d.*\nSource: https://`, "m"));
  }
  assert.match(notices, /Mozilla Public License Version 2\.0/);
});

/** The checkout as it is now, committed to a repository of its own. */
function repositoryOfCheckout() {
  const repository = folderWith();
  const git = ["git", `--git-dir=${join(repository, ".git")}`];
  const author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgSign=false"];
  runIn(repository, ["git", "init"]);
  runIn(root, [...git, "--work-tree=.", "add", "--all"]);
  runIn(root, [...git, ...author, "commit", "--no-verify", "--message=Checkout"]);
  return repository;
}

test("installed from a git URL, the package builds itself", () => {
  // The checkout's WebAssembly is taken over, provided that git has every file that went into it.
  const env = { CARGO_TARGET_DIR: resolve(root, process.env.CARGO_TARGET_DIR ?? "target") };
  const url = `git+${pathToFileURL(repositoryOfCheckout())}`;
  const project = newProject();
  runIn(project, ["npm", "install", "--prefer-offline", "--no-audit", url], env);
  assertWorks(project);
});
