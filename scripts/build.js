import { build } from "./build/all.js";

await build();
