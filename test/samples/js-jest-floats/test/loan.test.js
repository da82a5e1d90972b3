const { monthlyRate } = require("../src/loan");

describe("monthlyRate", () => {
  it("is nothing for a free loan", () => {
    expect(monthlyRate(0)).toBe(0);
  });
});
