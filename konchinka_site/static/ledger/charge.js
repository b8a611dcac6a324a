// Nobody shares a charge until they are ticked. This ticks everyone who played tonight.
const button = document.querySelector("[data-tick]");

if (button instanceof HTMLButtonElement) {
  const players = button.dataset.tick?.split(" ") ?? [];
  button.disabled = false;
  button.addEventListener("click", () => {
    for (const box of document.querySelectorAll("input")) {
      if (box.name === "among" && players.includes(box.value)) box.checked = true;
    }
  });
}
