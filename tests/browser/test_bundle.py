from tests.site.test_bundle import joined

MODULES = {
    "main.js": """import "./parts/first.js";
import {
  double as twice,
  LOW,
} from "./parts/sums.js";
import * as sums from "./parts/sums.js";
// import { gone } from "./nowhere.js";
const seen = "of main"; /** @type {import("./nowhere.js").Gone} */
self.ran.push(twice(LOW), sums.HIGH, seen, "http://a /* b */", Object.keys(sums).sort());
""",
    "parts/first.js": 'import "../start.js";\nself.ran.push("first");\n',
    "parts/sums.js": """import "../start.js";
/**
 * export const COMMENTED = 1;
 */
export const [LOW, HIGH] = [2, 9];
const seen = "of sums";
export function double(number) {
  return 2 * number;
}
export class Unused {}
self.ran.push(seen);
""",
    "start.js": 'self.ran = ["start"];\n',
}


def test_joined_modules_do_what_they_do_apart(phone, tmp_path):
    (tmp_path / "joined.js").write_text(joined(tmp_path, MODULES))

    def from_the_folder(route):
        route.fulfill(path=tmp_path / route.request.url.partition("/test/")[2])

    phone.page.route("**/test/**", from_the_folder)
    phone.page.goto("/healthz")
    run = "(name) => import(`/test/${name}`).then(() => self.ran)"
    apart = phone.page.evaluate(run, "main.js")
    assert (len(apart), phone.page.evaluate(run, "joined.js")) == (8, apart)


def test_a_first_sheet_takes_few_requests(phone, club):
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.open(club.start()["table_key"]).shows(0, 0)
    assert 3 < len([url for url in asked if "/api/" not in url]) < 10
