// A phone's link has brought its matches after the #, which only the browser can see.
if (location.hash.startsWith("#parcel=")) {
  for (const link of document.querySelectorAll("a")) {
    if ("takesParcel" in link.dataset) link.hash = location.hash;
  }
  const field = document.querySelector("[data-parcel]");
  if (field instanceof HTMLTextAreaElement) {
    field.value = location.hash;
    history.replaceState(null, "", location.pathname);
    field.form?.submit();
  }
}
