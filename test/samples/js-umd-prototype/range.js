(function (root, factory) {
  if (typeof module === 'object') module.exports = factory();
  else root.Range = factory();
})(this, function () {
  'use strict';
  function clamp(value, low, high) {
    if (value < low) return low;
    return value > high ? high : value;
  }
  function Range(low, high) {
    this.low = low;
    this.high = high;
  }
  Range.prototype = {
    fit: function (value) {
      return clamp(value, this.low, this.high);
    },
    shift: function (offset) {
      this.low += offset;
      this.high += offset;
      return this;
    },
  };
  return Range;
});
