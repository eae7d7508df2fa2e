"""Multiplies an amount by a factor from references/factors.md, and prints it to at most 4 places."""

import argparse
from decimal import ROUND_HALF_UP, Decimal, InvalidOperation

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--value", required=True, help="the amount, such as 12.5")
parser.add_argument("--factor", required=True, help="the factor from the table")
options = parser.parse_args()

try:
    # Decimal, since a float would round some halves down.
    product = Decimal(options.value) * Decimal(options.factor)
    if not product.is_finite():
        raise InvalidOperation
    result = product.quantize(Decimal("0.0001"), ROUND_HALF_UP)
except ArithmeticError:
    parser.error("give plain numbers such as 1250.5, whose product has at most 24 digits before the point")

print(f"{result.normalize():f}")
