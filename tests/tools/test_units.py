import pytest

from inglenook.tools.units.converting import Conversion, convert
from inglenook.tools.units.names import UNITS
from tests.tools.asking import holds, pairs, result

CONVERSIONS = """
3 cups in ml => 3 US cups ≈ 709.76 ml && 3 metric cups = 750 ml
convert 5 miles to km => ≈ 8.05 km
10km in miles? => 6.21 miles
what's 5k in miles => 3.11 miles
how many ml in a cup => 236.59 ml
How many ounces are in 2 pounds? => = 32 oz
how many feet in a mile => 5,280 ft
350F in C => 176.67 °C
whats -40 celsius in farenheit => = -40 °F
convert 180°C to °F please => = 356 °F
72 kg to lbs => 158.73 lb
80 kilos in stone => 12 stone 8.4 lb
11 stone 4 in kg => 71.67 kg
5'11" in cm => = 180.34 cm
5 ft 11 in cm => 180.34 cm
5 feet 11 inches to cm => 180.34 cm
182 cm in feet and inches => 5 ft 11.7 inches
12 in to cm => 30.48 cm
30 cm in in => 11.81 inches
1 1/2 cups to tablespoons => = 24 US tablespoons
½ cup of milk in ml => 118.29 ml
half a pound in grams => 226.8 g
8 oz in ml => 236.59 ml && 227.3 ml
8 oz in grams => 226.8 g
2 UK pints in litres => 1.14 litres
how many pints in a gallon => 1 US gallon = 8 US pints && 1 UK gallon = 8 UK pints
70 mph in km/h => 112.65 km/h
1,200 sq ft in m2 => 111.48 m²
2,5 hectares to acres => 6.18 acres
500 minutes in hours => 8 hours 20 minutes
100 kg is how many pounds => 220.46 lb
32 psi to bar => 2.21 bar
I'm baking. What is 2 tbsp in ml? => 29.57 ml
"""
OTHERS = """
3 cups
I ran 5 miles in 40 minutes
5 miles in an hour
10 minutes in an hour
lose 10 pounds in weeks
20 pounds in dollars
2 cups of flour in grams
3 days in May
3 days in Paris
24 hours in A&E
how many calories in 2 eggs
how many calories in a pint
how many miles to Babylon
1 in 5
8 oz of flour in cups
2 in 1
how many hours in a day should I sleep
add 3 cups to the bowl
how many days in 3 months
""".strip().splitlines()


@pytest.mark.parametrize(("text", "expected"), pairs(CONVERSIONS))
def test_a_quantity_is_converted(text, expected):
    assert holds(result(text), expected), result(text)


@pytest.mark.parametrize("text", OTHERS)
def test_other_talk_of_quantities_is_left_alone(text):
    assert result(text) is None


def test_a_named_system_is_the_only_one_shown():
    assert result("2 UK pints in litres") == "2 UK pints ≈ 1.14 litres"


def test_every_unit_converts_to_the_first_of_its_kind():
    firsts = {unit.kind: unit for _, unit in reversed(UNITS)}
    for _, unit in UNITS:
        assert convert(Conversion(((2, unit),), firsts[unit.kind])).result.startswith(f"2 {unit.plural} ")
