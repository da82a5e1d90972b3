class Field:
    _created = 0

    def __init__(self, required: bool = True):
        self.required = required
        self._order = Field._created
        Field._created += 1


class Text(Field):
    def __init__(self, longest: int = 5, required: bool = True):
        super().__init__(required)
        self.longest = longest

    def validate(self, value: str) -> str:
        if not value and self.required:
            raise ValueError("must not be blank")
        if len(value) > self.longest:
            raise ValueError("too long")
        return value.strip()
