// Test files in each language, for edits to be made to.
import { expect } from 'vitest';

export const JS = [
  'cart.test.ts',
  `import assert from 'node:assert';
import { describe, expect, it } from 'vitest';
import { Cart, LIMIT as most, open } from './cart';

const pollIntervalMs = 20;
const FULL = 7;
const ceiling = FULL;

function expectTotal(cart, total) {
  expect(cart.total()).toBe(total);
}

describe('cart', () => {
  it('adds up', async () => {
    const cart = new Cart('eur');
    const options = { rounding: 'up' };
    cart.add(3, options);
    cart.remove(1);
    cart.add(4, options);
    const receipt = await cart.close(2);
    expect(receipt.sum).toBe(ceiling);
    expect(receipt.lines).toEqual([3, 4]);
    assert.strictEqual(receipt.limit, most, 'the limit');
    expectTotal(cart, 7);
    await expect(open('none')).rejects.toThrow('no cart');
  });

  it.each([
    [1, 'one'],
    [2, 'two'],
  ])('names %d', (count, word) => {
    expect(Cart.name(count)).toBe(word);
  });
});
`,
];

export const PYTHON = [
  'test_cart.py',
  `import unittest

import pytest

from cart import Cart, name


def test_adds_up(mailer):
    cart = Cart("eur")
    data_dir = "a"
    cart.add(3)
    total = cart.close(2)
    assert total == 7, "the total"
    mailer.send.assert_called_once_with("receipt")


@pytest.mark.parametrize("count, word", [(1, "one"), (2, "two")])
def test_names(count, word):
    assert name(count) == word


class CartTest(unittest.TestCase):
    def test_empty(self):
        size = Cart("usd").size()
        self.assertEqual(0, size)
`,
];

export const GO = [
  'cart_test.go',
  `package cart

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestTotal(t *testing.T) {
	c := New("eur")
	time.Sleep(5 * time.Millisecond)
	sum := 7
	if got := c.Total(); got != sum {
		t.Errorf("total is %d", got)
	}
	require.Equal(t, "eur", c.Currency)
}

func TestName(t *testing.T) {
	cases := []struct {
		count int
		word  string
	}{
		{1, "one"},
		{count: 2, word: "two"},
	}
	for _, tc := range cases {
		if Name(tc.count) != tc.word {
			t.Fatal("wrong name")
		}
	}
}
`,
];

export const RUST = [
  'cart.rs',
  `pub fn total(items: &[u32]) -> u32 {
    items.iter().sum()
}

#[cfg(test)]
mod tests {
    use super::total;

    #[test]
    fn adds_up() {
        let items = [3, 4];
        let sum = 7;
        assert_eq!(total(&items), sum);
        assert!(total(&[]) == 0, "empty");
    }

    #[test]
    #[should_panic(expected = "overflow")]
    fn overflows() {
        total(&[u32::MAX, 1]);
    }
}
`,
];

export const SCALA = [
  'CartSpec.scala',
  `import org.scalatest.funsuite.AnyFunSuite
import shop.Cart

class CartSpec extends AnyFunSuite {
  test("adds up") {
    val cart = Cart("eur")
    val sum = 7
    assert(cart.total == sum)
    cart.currency shouldBe "eur"
    assertResult(2)(cart.size)
    intercept[IllegalStateException] { cart.close() }
  }
}
`,
];

export const JAVA = [
  'src/test/java/shop/CartTest.java',
  `package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.*;

import org.junit.jupiter.api.Test;
import shop.model.Cart;

class CartTest {
  private static final int FULL = 7;

  @Test
  void addsUp() throws Exception {
    Cart cart = new Cart("eur");
    Thread.sleep(5);
    assertEquals(FULL, cart.total(), "the total");
    assertThat(cart.lines()).containsExactly(3, 4);
    MatcherAssert.assertThat(cart.currency(), is(equalTo("EUR")));
    verify(mailer, times(2)).send("receipt");
    mvc.perform(get("/cart")).andExpect(status().isOk()).andExpect(view().name("cart"));
    assertThrows(IllegalStateException.class, () -> cart.close());
  }

  @ParameterizedTest
  @CsvSource({"1, one", "2, two"})
  void names(int count, String word) {
    assertEquals(word, Cart.name(count));
  }
}
`,
];

/** `replacements` are pairs: what to find, and what to put there. */
export function edited(text, ...replacements) {
  if (replacements.length === 0) return text;
  const [from, to, ...rest] = replacements;
  expect(text).toContain(from);
  return edited(
    text.replace(from, () => to),
    ...rest,
  );
}
