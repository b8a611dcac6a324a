import { keepLive } from "../common/live.js";

keepLive(() => {});
