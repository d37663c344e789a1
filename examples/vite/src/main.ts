import { algorithms, HeapPage, init } from "compactify";
import "compactify/elements";

await init();
const figure = document.querySelector("pg-heap-page");

for (const algorithm of algorithms()) {
  const { bytesCopied } = HeapPage.preset("churned").prune({ algorithm });
  const button = document.createElement("button");
  button.textContent = `${algorithm}: ${bytesCopied} bytes`;
  button.addEventListener("click", () => {
    figure?.setAttribute("algorithm", algorithm);
    figure?.play();
  });
  document.querySelector("#choices")?.append(button, " ");
}
