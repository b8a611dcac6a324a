import { ask } from "../common/server.js";

const EVERY_MS = 500;

/**
 * Keeps a bar true to an import, until that is finished or the bar is taken off the page.
 * Before the server has read the file there is no import yet, and the bar shows no figure.
 * @param {string} id @param {HTMLProgressElement} bar
 */
export async function follow(id, bar) {
  while (bar.isConnected) {
    const answer = await ask("GET", `imports/${id}`);
    if (answer?.ok) {
      bar.max = answer.body.size;
      bar.value = answer.body.done;
      if (!answer.body.busy) return;
    }
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
}
