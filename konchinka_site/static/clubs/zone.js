// Offers this device's time zone, so that nobody has to look for their city among hundreds.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const button = document.querySelector("[data-own-zone]");
const list = document.querySelector("select[name=time_zone]");

if (button instanceof HTMLButtonElement && list instanceof HTMLSelectElement) {
  const isListed = [...list.options].some((option) => option.value === zone);
  button.hidden = !isListed || list.value === zone;
  button.addEventListener("click", () => (list.value = zone));
}
