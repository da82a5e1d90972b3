import re
from dataclasses import dataclass, field

HEADING = re.compile(r"^(Ingredients|Steps):$")
INGREDIENT = re.compile(r"^\s+(\d+) (g|ml) (\w+)$")


class ParseError(ValueError):
    pass


@dataclass
class Recipe:
    title: str
    amounts: dict = field(default_factory=dict)
    steps: list = field(default_factory=list)


def parse(text: str) -> Recipe:
    title, *lines = text.split("\n")
    recipe = Recipe(title.strip())
    section = None
    for line in lines:
        heading = HEADING.match(line)
        if heading:
            section = heading.group(1)
        elif section == "Ingredients":
            match = INGREDIENT.match(line)
            if not match:
                raise ParseError("expected an amount, a unit and a name")
            recipe.amounts[match.group(3)] = int(match.group(1))
        elif section == "Steps":
            recipe.steps.append(line.strip())
    return recipe
