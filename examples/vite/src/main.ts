import { algorithms, HeapPage, init } from "compactify";
import "compactify/elements";

await init();
const figure = document.createElement("pg-heap-page");
figure.controls = "player caption counters";
document.body.append(figure);

for (const algorithm of algorithms()) {
  const { bytesCopied } = HeapPage.preset("churned").prune({ algorithm });
  const button = document.createElement("button");
  button.textContent = `${algorithm}: ${bytesCopied} bytes`;
  button.addEventListener("click", () => {
    figure.algorithm = algorithm;
    figure.play();
  });
  document.querySelector("#choices")?.append(button, " ");
}
