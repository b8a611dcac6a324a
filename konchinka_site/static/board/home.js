// A club's home, with one's own seat on top while a tournament is being played.
import { keepLive, live } from "../common/live.js";
import { seatingPart, showSeat } from "./seat.js";

function render() {
  seatingPart.moveTo(live.querySelector("[data-seating]")?.getAttribute("data-seating") ?? "");
  showSeat({ titled: true });
}

keepLive(render);
seatingPart.watch(render);
