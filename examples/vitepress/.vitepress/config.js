export default {
  title: "compactify with VitePress",
  head: [["link", { rel: "icon", href: "data:," }]],
  outDir: "dist",
  // Otherwise Vue looks for components of these names.
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith("pg-") } } },
};
