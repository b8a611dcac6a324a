// An import's own page, while the server is still at work on it.
import { follow } from "./following.js";

const bar = document.querySelector("progress");
if (bar?.dataset.unfinished) follow(bar.dataset.unfinished, bar).then(() => location.reload());
