import { describe, expect, it } from 'vitest';
import { casesOf, outcomesOf } from './shop.ts';

describe('a Go test', () => {
  const header = `package shop
import ("os"; "reflect"; "strings"; "testing"; "example.org/kit"; "github.com/stretchr/testify/assert")\n`;
  it.each(
    casesOf({
      3: `
        if _, err := Parse("a"); err == nil { t.Fatal("no error") }
        defer func() { if recover() == nil { t.Error("no panic") } }(); Price(2)
        assert.PanicsWithValue(t, "no", func() { Price(2) })`,
      2: `
        assert.Equal(t, 8, Price(2))
        is := assert.New(t); is.True(Price(2) > 3)
        same(t, Price(2), 8)
        for _, r := range []row{{2, 8}} { t.Run("a", r.run) }
        t.Run("a", func(sub *testing.T) { if !reflect.DeepEqual(Price(2), 8) { sub.Fail() } })
        sum := 1; Add(&sum); if sum != 8 { t.Error(sum) }
        switch Price(2) { case 8: default: t.Error("wrong") }`,
      1: `
        if _, err := Parse("a"); err != nil { t.Fatal(err) }
        assert.NotNil(t, Price(2))`,
      unchecked: 'kit.Conforms(t, Price(2))',
      mock_only: 'till := new(Till); Order(till); till.AssertCalled(t, "Ring", 8)',
      no_assertion: `
        _ = Price(2)
        assertNothing(t, Price(2))
        if Price(2) != 8 { t.Log("wrong") }
        Price(2); want := 8; if want != 8 { t.Error("wrong") }
        got := Price(2); if got != got { t.Error("wrong") }
        if false { t.Error(Price(2)) }
        Price(2); assert.True(t, true)
        return; same(t, Price(2), 9)`,
      reads_source: 'text, _ := os.ReadFile("price.go"); if !strings.Contains(string(text), "func") { t.Fail() }',
    }),
  )('%s → %s', async (body, outcome) => {
    expect(await outcomesOf('price_test.go', `${header}func TestIt(t *testing.T) { ${body} }\n`)).toEqual([outcome]);
  });
});

describe('a Rust test', () => {
  const header = `mod common;\nuse common::same;\nuse shop::price;
macro_rules! costs { ($a:expr, $b:expr) => { assert_eq!(price($a), $b) }; }\n`;
  it.each(
    casesOf({
      3: `
        assert!(price(2).is_err());
        price(2).unwrap_err();`,
      2: `
        assert_ne!(price(2), 9, "was {}", 9);
        assert!(matches!(price(2), 1..=8 | 10));
        same(price(2), 8);
        common::same(price(2), 8);
        costs!(2, 8);
        match price(2) { 8 => {} other => panic!("{other}") }
        let Some(_) = price(2) else { panic!() };
        let mut sums = vec![]; shop::order(&mut sums); assert_eq!(sums, vec![8]);
        let price = price(2); assert_eq!(format!("{price}"), "8");`,
      1: `
        assert!(price(2).is_ok());
        price(2).unwrap();`,
      unchecked: `
        conforms!(price(2));
        kit::conforms(price(2));`,
      no_assertion: `
        shop::price(2);
        println!("{}", price(2));
        common::assert_nothing(price(2));
        price(2).unwrap(); assert_eq!(2 + 2, 4);
        let sum = price(2); assert_eq!(sum, sum);
        assert!(price(2) == 9 || true);
        let _ = std::panic::catch_unwind(|| assert_eq!(price(2), 9));
        return; assert_eq!(price(2), 9);`,
      reads_source: 'assert!(include_str!("../src/lib.rs").contains("fn"));',
    }),
  )('%s → %s', async (body, outcome) => {
    expect(await outcomesOf('tests/price.rs', `${header}#[test]\nfn works() { ${body} }\n`)).toEqual([outcome]);
  });

  it('does not take the production code beside it for a helper', async () => {
    const text = `pub fn price(count: i32) -> i32 { assert!(count > 0); 8 }
      #[cfg(test)] mod tests { use super::*; #[test] fn a() { price(2); } #[test] fn b() { assert_eq!(price(2), 8); } }`;
    expect(await outcomesOf('src/lib.rs', text)).toEqual(['no_assertion', 2]);
  });
});

describe('a Scala test', () => {
  const file = 'src/test/scala/shop/TillSpec.scala';
  it.each(
    casesOf({
      3: `
        intercept[Exception] { Till.price(2) }
        an [Exception] should be thrownBy { Till.price(2) }`,
      2: `
        assert(Till.price(2) === 8)
        assertEquals(Till.price(2), 8)
        assertResult(8) { Till.price(2) }
        Till.price(2) shouldBe 8
        Till.price(2) should be <= 8
        Till.price(2) must not be empty
        same(Till.price(2), 8)
        List(1, 2).foreach { n => Till.price(n) should equal (n * 4) }
        new Fixture { assert(Till.price(2) == 8) }`,
      1: 'Till.price(2) shouldBe a [Int]',
      unchecked: 'checkLaws(Till.price(2))',
      mock_only: 'val till = mock[Till]; Till.order(till); verify(till).ring(8)',
      no_assertion: `
        Till.price(2) == 8
        println(Till.price(2))
        Till.price(2); 1 shouldBe 1
        val sum = Till.price(2); assert(sum == sum)
        try { assert(Till.price(2) == 9) } catch { case _: Throwable => () }
        noException should be thrownBy { Till.price(2) }`,
    }),
  )('%s → %s', async (body, outcome) => {
    const text = `package shop\nclass TillSpec extends AnyFunSuite with Sums {\n  test("works") {\n    ${body}\n  }\n}\n`;
    expect(await outcomesOf(file, text)).toEqual([outcome]);
  });

  it('may have an indented body', async () => {
    const text = `class TillSpec extends AnyFlatSpec:
  it should "a" in:
    case class Row(sum: Int)
    Till.price(2) shouldBe 8

  it should "b" in supervised:
    Till.price(2) shouldBe 8
`;
    expect(await outcomesOf(file, text)).toEqual([2, 2]);
  });
});
