// For a live page that adds nothing to what the server draws.
import { keepLive } from "./live.js";

keepLive(() => {});
