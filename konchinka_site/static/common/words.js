export const LONGEST_NAME = 60;

/**
 * Fills the `%(name)s` gaps of a translated sentence.
 * @param {string} sentence @param {Record<string, string | number>} values
 */
export const fill = (sentence, values) => sentence.replace(/%\((\w+)\)s/g, (_, name) => `${values[name]}`);

/** @param {string | number} amount @param {{currency: Currency}} priced */
export function money(amount, { currency }) {
  const digits = Number.isInteger(Number(amount)) ? 0 : currency.decimals;
  const format = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const figure = Number(amount).toLocaleString(document.documentElement.lang, format).replace("-", "−");
  return `${figure}\u00a0${currency.sign}`;
}

/** Keeps a name that is written right to left from turning its neighbours round. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** What two spellings of one name have in common. @param {string} name */
export const nameKey = (name) =>
  tidy(name.normalize("NFKC").replace(/\u200c|\u200d/g, ""))
    .toLowerCase()
    .replace(/ё/g, "е");

/** One line, without the invisible characters that come along from a chat. @param {string} text */
export const tidy = (text) =>
  text
    .replace(/\s+/g, " ")
    .replace(/(?!\u200c|\u200d)[\p{Cc}\p{Cf}\p{Cs}]/gu, "")
    .replace(/ +/g, " ")
    .trim();

/** In no time zone. @param {string | number} moment a date, or a `clubTime` @param {Intl.DateTimeFormatOptions} parts */
export const when = (moment, parts) =>
  new Date(moment).toLocaleString(document.documentElement.lang, { ...parts, timeZone: "UTC" });

/** @param {string} day */
export const dayInWords = (day) => when(day, { day: "numeric", month: "long", year: "numeric" });
