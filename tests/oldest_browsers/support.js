// What the oldest browsers that the README names can do, by MDN's data.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const promise = readme.match(/Safari\s([\d.]+),\sChrome\s(\d+)\sor\sFirefox\s(\d+)/);
if (!promise) throw new Error("README.md no longer names the oldest browsers");
const [, safari, chrome, firefox] = promise;
const OLDEST = { safari, safari_ios: safari, chrome, chrome_android: chrome, firefox };

/** @param {string} path such as "css.properties.content" */
export const featureAt = (path) => path.split(".").reduce((node, name) => node?.[name], data)?.__compat;

/** The oldest browsers that lack a feature. None, for a name that MDN does not list. */
export function lackedBy(path) {
  const support = featureAt(path)?.support;
  if (!support) return [];
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![support[browser]].flat().some((each) => covers(each, version)))
    .map(([browser, version]) => `${browser} ${version}`);
}

function covers({ version_added, version_removed, prefix, alternative_name, flags }, version) {
  if (prefix || alternative_name || flags) return false;
  return isBy(version_added, version) && !isBy(version_removed, version);
}

/** @param {string | false | undefined} release such as "15.4", "≤37" or "preview" */
function isBy(release, version) {
  if (!release || release === "preview") return false;
  return release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}
