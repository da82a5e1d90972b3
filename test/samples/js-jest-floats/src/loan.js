function monthlyRate(percent) {
  if (percent < 0) throw new RangeError("the rate cannot be negative");
  return percent / 100 / 12;
}

function instalment(amount, percent, months) {
  const rate = monthlyRate(percent);
  if (rate === 0) return amount / months;
  return amount / months + amount * rate;
}

module.exports = { monthlyRate, instalment };
