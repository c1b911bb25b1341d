// @ts-check
'use strict';

/**
 * Amounts are bigint counts of 10^-8, so that no float ever touches them.
 * @typedef {{ id: string, environment: string, balance: bigint, held: bigint, warnings: number }} User
 * @typedef {object} Order
 * @property {User} user
 * @property {string} direction IN (to the platform) or OUT (to us)
 * @property {bigint | null} amount null until an ALL_OUT order succeeds
 * @property {string} status
 * @property {Order} [original] the transfer that a reverse order undoes
 */

/** @type {Map<string, User>} */
const users = new Map();
/** @type {Map<string, Order>} */
const orders = new Map();

/**
 * The statuses that each status may follow. An event that comes later than that changes nothing.
 * @type {Record<string, string[]>}
 */
const FOLLOWS = {
  PROCESSING: ['NEW'],
  DEAD: ['PROCESSING'],
  SUCCESS: ['PROCESSING', 'DEAD'],
  FAILED: ['PROCESSING', 'DEAD'],
  REVERSED: ['PROCESSING', 'DEAD', 'SUCCESS', 'FAILED'],
};

/**
 * All that an order in its present status has done to its user.
 * @param {Order} order
 */
function effect({ direction, status, amount, original }) {
  if (original || amount === null) return { balance: 0n, held: 0n };
  if (status === 'SUCCESS') return { balance: direction === 'IN' ? -amount : amount, held: 0n };
  const holds = direction === 'IN' && (status === 'PROCESSING' || status === 'DEAD');
  return holds ? { balance: -amount, held: amount } : { balance: 0n, held: 0n };
}

/**
 * Moves an order on and books the difference, so that any order of arrival ends with the same balance.
 * @param {Order} order
 * @param {string} status
 * @param {bigint | null} amount
 * @returns {boolean} whether the order moved
 */
function advance(order, status, amount) {
  if (!FOLLOWS[status].includes(order.status)) return false;
  const before = effect(order);
  order.status = status;
  if (status === 'SUCCESS') order.amount ??= amount;
  const after = effect(order);
  order.user.balance += after.balance - before.balance;
  order.user.held += after.held - before.held;
  if (order.original && status === 'SUCCESS') advance(order.original, 'REVERSED', amount);
  return true;
}

/**
 * @param {unknown} text
 * @returns {bigint | null} null unless the text is a plain decimal of at most 8 places
 */
function parseAmount(text) {
  const match = typeof text === 'string' && /^(\d{1,30})(?:\.(\d{1,8})0*)?$/.exec(text);
  return match ? BigInt(match[1] + (match[2] ?? '').padEnd(8, '0')) : null;
}

/** @param {bigint} amount */
function formatAmount(amount) {
  const digits = String(amount < 0n ? -amount : amount).padStart(9, '0');
  return `${amount < 0n ? '-' : ''}${digits.slice(0, -8)}.${digits.slice(-8)}`;
}

module.exports = { users, orders, advance, parseAmount, formatAmount };
