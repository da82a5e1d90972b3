import unittest

from shop import grades


class GradeTests(unittest.TestCase):
    def test_top(self):
        self.assertEqual(grades.grade(95), 'A')


if __name__ == '__main__':
    unittest.main()
