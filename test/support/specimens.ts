// One small program in each language, with everything that its mutation table knows.
export const SPECIMENS = {
  'shop.ts': `export function total(prices: number[], tier: string, seen: string[]): number {
  if (prices.length > 9000) console.warn('dear');
  let sum = 0;
  for (let at = 0; at < prices.length; at++) {
    if (!prices[at]) continue;
    sum += prices[at] ?? 0;
  }
  if (sum < 0 || tier === '') throw new RangeError(\`no total for \${tier}\`);
  seen.push(tier);
  return tier.startsWith('gold') ? Math.floor(sum - sum / 5) : sum;
}
export const isFree = (sum: number) => sum === 0;
`,
  'shop.py': `def total(prices, tier, seen):
    """The sum, less the tier's share."""
    if len(prices) > 9000:
        logger.warning("dear")
    result = sum(price for price in prices if price is not None)
    if not 0 <= result < 100 or tier in ("", "none"):
        raise ValueError("no total for %s" % tier)
    seen.append(tier)
    while result % 2:
        result -= 1
    return result - result // 5 if tier.startswith("gold") else result
`,
  'shop.go': `package shop

import (
	"errors"
	"fmt"
	"log"
)

func Total(prices []int, tier string, seen map[string]bool) (int, error) {
	if len(prices) > 9000 {
		log.Println("dear")
	}
	sum := 0
	for at := 0; at < len(prices); at++ {
		if skip := prices[at] == 0; skip {
			continue
		}
		sum += prices[at]
	}
	if sum < 0 {
		return 0, errors.New("negative")
	}
	seen[tier] = true
	switch tier {
	case "gold", "":
		return sum - sum/5, nil
	case "odd":
		panic(fmt.Sprintf("tier %q", tier))
	}
	return sum, nil
}
`,
  'shop.rs': `pub fn total(prices: &[i32], tier: &str, seen: &mut Vec<String>) -> Result<i32, String> {
    if prices.len() > 9000 {
        eprintln!("dear");
    }
    assert!(!tier.is_empty(), "no tier for {} prices", prices.len());
    let mut sum = 0;
    for at in 0..prices.len() {
        sum += prices[at].max(-5);
    }
    if let Some(first) = prices.first() {
        seen.push(first.to_string());
    }
    if sum < 0 || at_limit((sum, 1)) {
        return Err(format!("no total for {tier}"));
    }
    match tier {
        "gold" if sum != 1 => Ok(sum - sum / 5),
        _ => Ok(sum),
    }
}

pub fn order(a: u8, b: u8) -> std::cmp::Ordering {
    if a == 0 {
        return std::cmp::Ordering::Less;
    }
    a.cmp(&b)
}

pub enum Tier { Gold, Plain, Named(u8) }

pub fn below(tier: Tier) -> Tier {
    match tier {
        Tier::Named(_) => Tier::Gold,
        Tier::Gold | Tier::Plain => Tier::Plain,
    }
}

fn at_limit(pair: (i32, u8)) -> bool {
    pair.0 as u8 >= 255
}
`,
  'Shop.java': `class Shop {
  private final int most;

  Shop(int most) {
    this.most = most + 1;
  }

  int total(int[] prices, Object kind, java.util.List<String> seen) {
    if (prices.length > 9000) System.err.println("dear");
    if (!(kind instanceof String tier)) return -1;
    int sum = 0, share;
    for (int at = 0; at < prices.length; at++) {
      if (prices[at] == 0) continue;
      sum += prices[at];
    }
    if (sum < 0 || tier.isEmpty()) throw new IllegalArgumentException("no total for " + tier);
    seen.add(tier.trim());
    if (tier.startsWith("gold")) share = sum / 5;
    else share = 0;
    while (true) {
      if (sum <= most) break;
      sum--;
    }
    var rest = switch (tier) {
      case "odd" -> sum % 2;
      default -> Math.max(sum, 1);
    };
    java.util.function.IntPredicate isFree = (each) -> each == 0;
    return isFree.test(rest) ? 0 : rest - share;
  }

  String read(java.io.BufferedReader from) {
    try {
      return from.readLine();
    } catch (java.io.IOException cause) {
      throw new IllegalStateException(cause);
    }
  }
}
`,
  'Shop.scala': `object Shop {
  def total(prices: List[Int], tier: String, seen: StringBuilder): Int = {
    if (prices.size > 9000) logger.warn("dear")
    require(tier.nonEmpty)
    val sum = prices.filter(price => price != 0).sum
    if (sum < 0 || !prices.nonEmpty) throw new IllegalArgumentException(s"no total for $tier")
    seen.append(tier)
    if (tier == "gold") sum - sum / 5 else sum
  }
  def isFree(sum: Int): Boolean = sum == 0
}
`,
};
