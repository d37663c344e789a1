// VitePress runs this on the server too, where the import does nothing.
import "compactify/elements";

export { default } from "vitepress/theme";
