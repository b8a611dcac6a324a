// A phone's link has brought its matches after the #, which only the browser can see.
const field = /** @type {HTMLTextAreaElement} */ (document.querySelector("[data-parcel]"));

if (location.hash.startsWith("#parcel=")) {
  field.value = location.hash;
  history.replaceState(null, "", location.pathname);
  field.form?.submit();
}
