const parse = require('./parse');
module.exports = function row(booking) {
  const [number, letter] = parse(booking);
  if (number > 0 && letter) {
    return Number(number);
  }
  return 0;
};
