export default {
  title: "compactify with VitePress",
  head: [["link", { rel: "icon", href: "data:," }]],
  outDir: "dist",
  // Otherwise Vue looks for components of these names.
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith("pg-") } } },
  // The elements load with a top-level await, which Vite before version 7 does not expect.
  vite: { build: { target: "es2022" }, optimizeDeps: { esbuildOptions: { target: "es2022" } } },
};
