// Whose phone this is. The server remembers it, and says so in every page of the club.
import { csrfToken } from "./server.js";

const { dataset } = document.body;

export const me = () => dataset.me ?? "";

export function markMine() {
  for (const row of document.querySelectorAll("[data-player]"))
    row.classList.toggle("mine", Boolean(me() && row.getAttribute("data-player")?.includes(me())));
}

/** 0.1.0 kept the choice on the phone. */
export async function keepOldChoice() {
  const key = `konchinka/me/${dataset.club}`;
  const player = localStorage.getItem(key);
  if (!player) return;
  const body = new URLSearchParams({ player, csrfmiddlewaretoken: csrfToken() });
  await fetch(`/clubs/${dataset.club}/me`, { method: "POST", body, redirect: "manual" });
  localStorage.removeItem(key);
  location.reload();
}
