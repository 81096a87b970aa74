/**
 * Visits all blocks in `order`, and again each that a visit passes to `revisit`. The earliest that is due comes first, so
 * that a loop settles before the code after it is looked at.
 */
export function settle(order: Int32Array, visit: (block: number, revisit: (block: number) => void) => void): void {
  const places = new Int32Array(order.length);
  for (let place = 0; place < order.length; place++) places[order[place]] = place;
  const isDue = new Uint8Array(order.length).fill(1);
  let earliest = 0;
  function revisit(block: number): void {
    isDue[places[block]] = 1;
    earliest = Math.min(earliest, places[block]);
  }
  for (let place = isDue.indexOf(1); place >= 0; place = isDue.indexOf(1, earliest)) {
    isDue[place] = 0;
    earliest = place + 1;
    visit(order[place], revisit);
  }
}
