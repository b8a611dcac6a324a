// Amounts as people type them. The tests hold this to the answers of `scoring.common.money.read`.
import { fill, money } from "./words.js";

const NUMBER = /^(\d*|[1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/;
const MOST_STAKE = 1_000_000;

/** @param {string | null | undefined} amount a decimal string, as the API gives it */
export const minor = (amount) => Number(amount?.replace(".", "") ?? 0);

/** @param {number} units @param {Currency} currency */
export const plain = (units, { decimals }) => (units / 10 ** decimals).toFixed(decimals);

/**
 * @param {string} text @param {Currency} currency @param {string} symbols what may stand beside it
 * @returns {{amount?: string, code?: string, detail?: string}}
 */
export function readStake(text, currency, symbols) {
  const { decimals } = currency;
  /** @param {string} code @param {string} sentence */
  const refused = (code, sentence, figures = {}) => ({
    code,
    detail: fill(sentence, { typed: text.trim().slice(0, 30), ...figures }),
  });
  const bare = text.toLowerCase().replace(/\s+/g, " ").trim().replace(new RegExp(symbols, "g"), "").trim();
  const digits = bare.replace(/^[+\-−–]+/, "").trim();
  const [found, whole, gap, point, decimal = ""] = NUMBER.exec(digits) ?? [];
  if (!found || (gap && gap === point) || text.length > 100)
    return refused("bad_amount", gettext("“%(typed)s” is not an amount. Type one like 10 or 2.50."));
  if ((decimals === 3 ? /^[1-9]\d{0,2},\d{3}$/ : /^[1-9]\d{0,2}[.,]\d{3}$/).test(digits)) {
    const meanings = { large: digits.replace(/\D/g, ""), small: Number(digits.replace(",", ".")) };
    return refused(
      "ambiguous_amount",
      gettext("Does “%(typed)s” mean %(large)s or %(small)s? Type the one you mean."),
      meanings,
    );
  }
  const fraction = decimal.replace(/0+$/, "");
  if (fraction.length > decimals) {
    const coin = money(plain(1, currency), { currency });
    return refused(
      "amount_too_precise",
      gettext("“%(typed)s” is too precise: the smallest coin is %(coin)s."),
      { coin },
    );
  }
  const units = Number(whole.replace(/\D/g, "") + fraction.padEnd(decimals, "0"));
  if (!units || /^[-−–]/.test(bare))
    return refused("amount_not_positive", gettext("The amount must be more than zero."));
  if (units > MOST_STAKE * 10 ** decimals)
    return refused("amount_too_large", gettext("“%(typed)s” is too much: %(most)s at most."), {
      most: money(MOST_STAKE, { currency }),
    });
  return { amount: plain(units, currency) };
}
