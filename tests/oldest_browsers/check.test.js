import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const CHECK = fileURLToPath(new URL("check.js", import.meta.url));
const OPTIONS = { allowJs: true, target: "es2022", lib: ["es2022", "dom"], types: [] };

/** Each line, with the feature that it must be refused for, if any. */
const FILES = {
  "page.css": [
    ['a::after { content: "✓" / ""; }', "css.properties.content.alt_text"],
    ['a::after { content: "✓"; content: "✓" / ""; }'],
    ["a { text-decoration: underline 2px; }", "css.properties.text-decoration.includes_color-and-style"],
    ["a { height: calc(100dvh - 1px); }", "css.types.length.viewport_percentage_units_dynamic"],
    ["a { color: color-mix(in srgb, red, blue); }", "css.types.color.color-mix"],
    ["a { grid-template-rows: subgrid; }", "css.properties.grid-template-rows.subgrid"],
    ["a { backdrop-filter: blur(2px); }", "css.properties.backdrop-filter"],
    ["a { -webkit-backdrop-filter: blur(2px); backdrop-filter: blur(2px); }"],
    ["a:user-invalid { color: red; }", "css.selectors.user-invalid"],
    ["a { & b { color: red; } }", "css.selectors.nesting"],
    ["@container (min-width: 1px) { a { color: red; } }", "css.at-rules.container"],
    ["@media (width < 1px) { a { color: red; } }", "css.at-rules.media.range_syntax"],
    ["@media (max-width: 1px) { a:has(b) { inset: 0; cursor: pointer; } }"],
  ],
  "page.js": [
    ["AbortSignal.any([]);", "api.AbortSignal.any_static"],
    ['document.querySelector("form")?.requestSubmit();', "api.HTMLFormElement.requestSubmit"],
    ['document.createElement("p").checkVisibility();', "api.Element.checkVisibility"],
    ["new URLSearchParams().size;", "api.URLSearchParams.size"],
    ["requestIdleCallback(() => {});", "api.Window.requestIdleCallback"],
    ["/(?<=a)b/;", "javascript.regular_expressions.lookbehind_assertion"],
    ["class Early { static {} }", "javascript.classes.static.initialization_blocks"],
    ["({ requestSubmit() {} }).requestSubmit([1].at(-1), structuredClone(new Set().size));"],
  ],
};

test("the check fails on just what an oldest browser lacks", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "oldest-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions: OPTIONS }));
  const expected = [];
  for (const [name, lines] of Object.entries(FILES)) {
    writeFileSync(join(cwd, name), lines.map(([code]) => code).join("\n"));
    lines.forEach(([, feature], index) => feature && expected.push(`${name}:${index + 1}: ${feature}`));
  }
  const { status, stdout } = spawnSync(process.execPath, [CHECK, "."], { cwd, encoding: "utf8" });
  const reported = stdout.trim().split("\n");
  assert.deepEqual(
    reported.map((line) => line.split(" is not in ")[0]),
    expected,
  );
  assert.equal(status, 1);
});
