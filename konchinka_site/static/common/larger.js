// Larger text, which holds for every page on this phone.
const KEY = "konchinka.larger";
const page = document.documentElement;

export const isLarger = () => page.hasAttribute("data-larger");

export function toggleLarger() {
  const isWanted = page.toggleAttribute("data-larger");
  if (isWanted) localStorage.setItem(KEY, "true");
  else localStorage.removeItem(KEY);
}

const recall = () => page.toggleAttribute("data-larger", localStorage.getItem(KEY) !== null);

recall();
addEventListener("pageshow", recall); // Back may show a page as it was left
