import { describe, expect, it } from 'vitest';
import { casesOf, outcomesOf } from './shop.ts';

const FILE = 'src/test/java/shop/PriceTest.java';

/** `imports` are static, but for the one that brings `@Test`. */
function judges([annotation, ...imports], byOutcome) {
  const header = `package shop;\nimport ${annotation};\n${imports.map((name) => `import static ${name};\n`).join('')}`;
  it.each(casesOf(byOutcome))('%s → %s', async (code, outcome) => {
    const members = code.startsWith('@') ? code : `@Test public void works() throws Exception {\n${code}\n}`;
    expect(await outcomesOf(FILE, `${header}public class PriceTest extends Base {\n${members}\n}\n`)).toEqual([
      outcome,
    ]);
  });
}

const JUPITER = ['org.junit.jupiter.api.Test', 'org.junit.jupiter.api.Assertions.*'];

describe('JUnit 5', () => {
  judges(JUPITER, {
    3: `
      assertThrows(IllegalArgumentException.class, () -> Price.of(2));
      assertEquals(0, Price.of(0));
      try { Price.of(2); fail("no error"); } catch (IllegalStateException expected) {}`,
    2: `
      assertEquals(8, Price.of(2), "of two");
      assertTrue(Price.of(2) > 3);
      assertAll(() -> assertEquals(8, Price.of(2)));
      assert Price.of(2) == 8;
      if (Price.of(2) != 8) throw new AssertionError();
      try { assertEquals(8, Price.of(2)); } catch (Exception e) {}
      same(Price.of(2), 8);
      Checks.agree(Price.of(2), 8);
      var sums = new java.util.ArrayList<Integer>(); Price.order(sums); assertEquals(List.of(8), sums);
      @ParameterizedTest @CsvSource({"2, 8"}) void rows(int n, int sum) { assertEquals(sum, Price.of(n)); }`,
    1: `
      assertNotNull(Price.of(2));
      /* never throws for an even count */ assertDoesNotThrow(() -> Price.of(2));
      assertInstanceOf(Integer.class, Price.of(2));`,
    no_assertion: `
      Price.of(2);
      System.out.println(Price.of(2));
      Price.of(2); assertTrue(true);
      Price.of(2); int sum = 8; assertEquals(8, sum);
      int sum = Price.of(2); assertEquals(sum, sum);
      assertTrue(Price.of(2) == 9 || true);
      try { assertEquals(9, Price.of(2)); } catch (AssertionError e) {}
      try { assertEquals(9, Price.of(2)); } catch (Throwable e) { e.printStackTrace(); }
      try { assertEquals(9, Price.of(2)); } catch (Error e) { System.out.println(e.getMessage()); }
      if (false) assertEquals(9, Price.of(2));
      if (true) return; assertEquals(9, Price.of(2));
      for (int n : new int[] {}) assertEquals(9, Price.of(n));
      for (int n = 0; n < 0; n++) assertEquals(9, Price.of(n));
      List.of().forEach(n -> assertEquals(9, Price.of(n)));
      Runnable check = () -> assertEquals(9, Price.of(2));
      assertThrows(IllegalStateException.class, () -> { throw new IllegalStateException(); });
      Checks.assertNothing(Price.of(2));
      @ParameterizedTest @CsvSource({"8, 8"}) void rows(int a, int b) { assertEquals(a, b); }`,
    reads_source: 'assertTrue(Files.readString(Path.of("src/main/java/shop/Price.java")).contains("of("));',
  });
});

describe('JUnit 4 and Hamcrest', () => {
  judges(['org.junit.Test', 'org.junit.Assert.*', 'org.hamcrest.Matchers.*'], {
    3: '@Test(expected = IllegalStateException.class) public void refuses() { Price.of(2); }',
    2: `
      assertEquals("of two", 8, Price.of(2));
      assertTrue("of two", Price.of(2) > 3);
      assertThat(Price.of(2), is(8));
      assertThat("of two", Price.of(2), not(equalTo(9)));`,
    1: `
      assertNotNull("of two", Price.of(2));
      assertThat(Price.of(2), is(notNullValue()));`,
    no_assertion: `
      assertTrue("of " + Price.of(2), true);
      assertThat(Price.of(2), anything());
      int sum = Price.of(2); assertThat(sum, equalTo(sum));`,
  });
});

describe('AssertJ and Truth', () => {
  judges(['org.junit.Test', 'org.assertj.core.api.Assertions.*', 'com.google.common.truth.Truth.assertWithMessage'], {
    3: `
      assertThatThrownBy(() -> Price.of(2)).hasMessage("no");
      assertThatExceptionOfType(IllegalStateException.class).isThrownBy(() -> Price.of(2));`,
    2: `
      assertThat(Price.of(2)).as("of two").isEqualTo(8);
      assertThat(Price.list(2)).isNotNull().extracting("sum").containsExactly(8);
      assertWithMessage("of two").that(Price.of(2)).isAtLeast(8);`,
    1: `
      assertThat(Price.of(2)).isNotNull();
      /* never throws for an even count */ assertThatCode(() -> Price.of(2)).doesNotThrowAnyException();`,
    no_assertion: `
      assertThat(Price.of(2) == 9);
      assertThat(Price.of(2)).as("of two");
      Price.of(2); assertThat(true).isTrue();
      assertThat(Price.list(2).size()).isGreaterThanOrEqualTo(0);`,
  });
});

describe('Mockito', () => {
  const till = 'Till till = mock(Till.class);';
  judges([...JUPITER, 'org.mockito.Mockito.*'], {
    2: `${till} when(till.rate()).thenReturn(4); assertEquals(8, Price.order(2, till));`,
    mock_only: `
      ${till} Price.order(2, till); verify(till).ring(8);
      ${till} Price.order(2, till); verifyNoInteractions(till);`,
    no_assertion: `
      ${till} when(till.rate()).thenReturn(4); assertEquals(4, till.rate());
      ${till} when(till.rate()).thenReturn(4); Price.order(2, till);
      ${till} Price.order(2, till); verify(till);`,
  });
});

describe('MockMvc', () => {
  const web = 'org.springframework.test.web.servlet';
  judges([...JUPITER, `${web}.request.MockMvcRequestBuilders.*`, `${web}.result.MockMvcResultMatchers.*`], {
    2: `
      mvc.perform(get("/prices/2")).andExpect(status().isOk()).andExpect(content().string("8"));
      assertEquals("8", mvc.perform(get("/prices/2")).andReturn().getResponse().getContentAsString());`,
    no_assertion: `
      mvc.perform(get("/prices/2"));
      mvc.perform(get("/prices/2")).andReturn();`,
  });
});
