def discount(price, tier):
    if price < 0:
        raise ValueError("negative price (refused)")
    if tier == "gold":
        return price - price / 5
    return price
