// Driving a figure for a benchmark.

import { printTable } from "./table.js";

/** Presses the button that starts a job, and returns the seconds until its worker has ended. */
export async function runToEnd(page, button) {
  return await timeWorker(page, () =>
    page.getByRole("button", { name: button, exact: true }).click(),
  );
}

export async function timeWorker(page, start) {
  const started = performance.now();
  const [worker] = await Promise.all([page.waitForEvent("worker"), start()]);
  await worker.waitForEvent("close", { timeout: 0 });
  return Number(((performance.now() - started) / 1000).toFixed(1));
}

export async function printTables(page, title) {
  for (const table of await page.locator("table").all()) {
    const rows = await table.evaluate(({ rows }) =>
      [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent.trim())),
    );
    printTable(title, rows);
  }
}
