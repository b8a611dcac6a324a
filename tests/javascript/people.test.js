import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { apart, initial, leastUsed, mayBeOne, shortener } from "../../konchinka_site/static/common/people.js";

const cases = (name) => JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf8"));

test("names are shortened as on the server", () => {
  for (const { names, short, initials } of cases("names")) {
    const people = names.map((name) => ({ name }));
    assert.deepEqual(people.map(shortener(people)), short);
    assert.equal(names.map(initial).join(""), initials);
  }
});

test("the same names are asked about as on the server", () => {
  for (const {
    names: [one, other],
    may_be_one,
  } of cases("namesakes")) {
    assert.deepEqual([mayBeOne(one, other), mayBeOne(other, one)], [may_be_one, may_be_one], one);
  }
});

test("a newcomer gets a free colour, and two at one table never share one", () => {
  assert.equal(leastUsed([0, 1, 3]), 2);
  assert.deepEqual(apart([5, 0, 5]), [5, 0, 1]);
});
