// Whose phone this is. The server remembers it, and says so in every page of the club.
import { csrfToken } from "./server.js";

const { dataset } = document.body;

export const me = () => dataset.me ?? "";

export function markMine() {
  for (const row of document.querySelectorAll("[data-player]"))
    row.classList.toggle("mine", Boolean(me() && row.getAttribute("data-player")?.includes(me())));
}

/** @param {string} player */
async function iAm(player) {
  dataset.me = player;
  markMine();
  const body = new URLSearchParams({ player, csrfmiddlewaretoken: csrfToken() });
  await fetch(`/clubs/${dataset.club}/me`, { method: "POST", body, redirect: "manual" });
}

/** 0.1.0 kept the choice on the phone. */
export async function keepOldChoice() {
  const key = `konchinka/me/${dataset.club}`;
  const chosen = localStorage.getItem(key);
  if (!chosen) return;
  await iAm(chosen);
  localStorage.removeItem(key);
}
