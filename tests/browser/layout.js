// Lists what a reader would see as damage: a word broken across lines, or something cut off.
() => {
  const faults = [];
  const isShown = (element) =>
    element.checkVisibility() && !element.closest(".spoken, svg, option, textarea");
  const name = (element) =>
    `<${element.localName} ${element.className}> ${element.textContent.trim().slice(0, 40)}`;

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  /** The nearest box that this must stay inside. One that scrolls sideways hides nothing. */
  function bounds(element) {
    const outer = { left: 0, right: innerWidth };
    for (let box = element; box; box = box.parentElement) {
      const { overflowX, overflowY } = getComputedStyle(box);
      if (box.matches(".scrolls")) return null;
      if (box.matches("button, .button, td, th, .card, .seat, .notice") || overflowX !== "visible") {
        const { left, right, top, bottom } = box.getBoundingClientRect();
        const scrollsDown = ["auto", "scroll"].includes(overflowY);
        return scrollsDown ? { left, right } : { left, right, top, bottom };
      }
    }
    return outer;
  }

  const spills = (inner, outer) =>
    outer &&
    (inner.left < outer.left - 1 ||
      inner.right > outer.right + 1 ||
      inner.top + inner.height / 4 < outer.top ||
      inner.bottom - inner.height / 4 > outer.bottom);

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, element] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || !isShown(element)) continue;
    const outer = bounds(element);
    const isAnAddress = element.closest("code");
    for (const word of text.data.matchAll(/[\p{L}\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const pieces = [...range.getClientRects()].filter((piece) => piece.width);
      const lines = new Set(pieces.map((piece) => Math.round(piece.top)));
      if (lines.size > 1 && !isAnAddress) faults.push(`broken: ${word[0]} in ${name(element)}`);
      else if (pieces.some((piece) => spills(piece, outer)))
        faults.push(`cut off: ${word[0]} in ${name(element)}`);
    }
  }

  for (const control of document.querySelectorAll("a, button, input, select, summary")) {
    if (!isShown(control) || control.closest(".scrolls")) continue;
    const { left, right } = control.getBoundingClientRect();
    if (left < -1 || right > innerWidth + 1) faults.push(`off the screen: ${name(control)}`);
  }

  // A table may scroll, but not to reach the figure that it is sorted by.
  for (const cell of document.querySelectorAll(".figures tr:first-child > :nth-child(3)")) {
    const box = cell.closest(".scrolls")?.getBoundingClientRect();
    if (box && cell.getBoundingClientRect().right > box.right + 1) faults.push(`out of sight: ${name(cell)}`);
  }

  for (const field of document.querySelectorAll("textarea:placeholder-shown")) {
    if (field.scrollHeight > field.clientHeight) faults.push(`cut off: the hint ${field.placeholder}`);
  }
  return [...new Set(faults)];
};
