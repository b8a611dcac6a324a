// Whose phone this is. The server remembers it, and says so in every page of the club.
const { dataset } = document.body;

export const me = () => dataset.me ?? "";

export function markMine() {
  for (const row of document.querySelectorAll("[data-player]"))
    row.classList.toggle("mine", Boolean(me() && row.getAttribute("data-player")?.includes(me())));
}
