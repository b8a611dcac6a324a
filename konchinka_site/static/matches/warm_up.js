// A browser reads its tables of number and date forms on first use, which is slow on an old phone.
// This has it done while the sheet's own script is still on its way.
(0).toLocaleString(document.documentElement.lang);
new Date().toLocaleDateString(document.documentElement.lang, { timeZone: "UTC" });
