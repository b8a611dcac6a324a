// Lets a Python test call the browser's functions: a line of JSON in, and a line of JSON out.
import { createInterface } from "node:readline";

import * as amounts from "../../konchinka_site/static/common/amounts.js";
import * as rotation from "../../konchinka_site/static/evening/rotation.js";
import * as rules from "../../konchinka_site/static/matches/rules.js";
import * as capture from "../../konchinka_site/static/referee/capture.js";
import { Server } from "./table.js";

globalThis.gettext = (text) => text;
globalThis.document = { documentElement: { lang: "en" } };

/** The code of each refusal, and each line's verdict, on the server that the Node tests play against. */
function serve(terms, actions) {
  const server = new Server(terms);
  return actions.map((action) => {
    const [, code = null] = server.handle(action);
    return [code, server.match.deals.map(({ counted }) => counted)];
  });
}

const functions = { ...amounts, ...rules, ...capture, ...rotation, serve };

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = JSON.parse(line);
  console.log(JSON.stringify(functions[name](...given) ?? null));
}
