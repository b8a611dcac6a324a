const icons = /** @type {HTMLTemplateElement} */ (document.getElementById("icons")).content;

/** One of those that `shell.html` carries. @param {"back" | "more" | "done" | "corrected"} name */
export const icon = (name) => icons.querySelector(`[data-name="${name}"] svg`)?.cloneNode(true);
