// Fails on CSS or JavaScript that the README's oldest browsers lack. `make lint` runs it on each
// folder that has a tsconfig.json.
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import ts from "typescript";
import { usedInScripts } from "./scripts.js";
import { usedInStyles } from "./styles.js";
import { lackedBy } from "./support.js";

/** Each with what happens where it is missing. */
const OPTIONAL = {
  "api.AbortSignal.timeout_static": "a page waits as long as the browser does",
  "api.CanvasRenderingContext2D.roundRect": "a poster has square corners",
  "api.CompressionStream": "matches are carried as a file",
  "api.Element.requestFullscreen": "the hall screen stays in its window",
  "api.Navigator.canShare": "a poster is saved",
  "api.Navigator.share": "text is copied",
  "api.Navigator.wakeLock": "the screen may go dark",
  "api.WakeLock.request": "the screen may go dark",
  "api.WakeLockSentinel.release": "the screen may go dark",
  "css.properties.cursor": "a phone has no pointer",
  "css.properties.font-variant-emoji": "the browser chooses how to draw a suit",
  "css.properties.hyphens": "a long name breaks with no hyphen",
  "css.properties.overscroll-behavior-y": "pulling the sheet down reloads it",
  "css.properties.resize": "a phone has no handle to hide",
};

const isOptional = (feature) => Object.keys(OPTIONAL).some((each) => `${feature}.`.startsWith(`${each}.`));

function usedIn(folder) {
  const { config } = ts.readConfigFile(resolve(folder, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve(folder));
  const styleSheets = ts.sys.readDirectory(resolve(folder), [".css"], config.exclude, config.include);
  const inStyles = styleSheets.flatMap((file) =>
    usedInStyles(readFileSync(file, "utf8")).map((use) => ({ ...use, file })),
  );
  const inScripts = usedInScripts(fileNames, options).filter(({ file }) => file.endsWith(".js"));
  return [...inStyles, ...inScripts];
}

for (const { file, line, feature } of process.argv.slice(2).flatMap(usedIn)) {
  const browsers = lackedBy(feature);
  if (browsers.length && !isOptional(feature)) {
    console.log(`${relative(".", file)}:${line}: ${feature} is not in ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
