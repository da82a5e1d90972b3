import { describe, expect, it } from "vitest"
import { Money } from "../src"

describe("Money", () => {
	it("holds cents", () => {
		expect(new Money(5).cents).toBe(5)
	})
})
