/**
 * Where a parcel goes, given any address in a club. The server works out which club that is.
 * @param {URL} pasted
 */
export function carryAddress({ origin, pathname }) {
  const carry = `/carry?at=${pathname}`;
  const isLink = pathname.startsWith("/k/");
  return origin + (isLink ? `${pathname}?next=${carry}` : carry);
}
