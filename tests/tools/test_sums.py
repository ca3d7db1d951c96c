from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tools.asking import holds, pairs, result, working

SUMS = """
17.5% of 2340 => 17.5% of 2,340 = 409.5
whats 15 percent of 80 => = 12
What is 17,5% of 2.340,00? => = 409.5
hey can u tell me 12% of £1,250 pls => = £150
wat is 234*19 => 234 × 19 = 4,446
234 x 19 => = 4,446
what is 250x120 => = 30,000
17x23 => = 391
2340/12 => = 195
what's 144/12? => = 12
What is 1000-387? => = 613
1000 - 387 => = 613
90-35= => = 55
calculate 3-10 => = -7
2+2 => = 4
0.1 + 0.2 => = 0.3
(3 + 4) * 5 - 2^3 => = 27
2(3+4) => = 14
-3^2 => = -9
2^3^2 => = 512
2**64 => 18,446,744,073,709,551,616
10 / 3 => ≈ 3.3333
1/3 * 3 => = 1
what's 1/2 + 1/3 => = 5/6
what is 3/4 divided by 1/2 => = 1.5
1 1/2 times 3 => = 4.5
twelve times thirteen => = 156
what's two hundred and ten divided by seven? => = 30
how much is 1.5 million divided by 12 => = 125,000
what's 45k / 12 => = 3,750
square root of 144 => = 12
what's the sqrt of 2 => ≈ 1.4142
cube root of 27? => = 3
what is 13 squared => = 169
2 to the power of 10 => = 1,024
what is 10! => = 3,628,800
17 mod 5 => = 2
half of 370 => = 185
what's two thirds of 90 => = 60
3/8 of 640 => = 240
what's a quarter of $1,000? => = $250
20% off 85 => 20% off 85 = 68
whats $59.99 with 30% off => ≈ $41.99
18% tip on $64.50 => = $11.61 && = $76.11
add 20% VAT to 450 => = 540
80 + 15% => = 92
increase 1200 by 3.5% => = 1,242
10% + 5% => = 15%
45 is what percent of 180 => = 25%
what percentage of 60 is 21? => = 35%
what is 37 out of 50 as a percentage => = 74%
percent change from 80 to 100 => = 25%
split 187.50 between 4 people => = 46.875
Split £96 three ways => = £32
divide 100 by 8 => = 12.5
multiply 12.5 by 8 => = 100
subtract 19 from 100 => = 81
add 17 and 25 => = 42
average of 4, 8, 15, 16, 23 and 42 => = 18
sum of 3,4,5 => = 12
add up 12.99, 4.50 and 1,030 => = 1,047.49
I'm doing my taxes, what's 19% of 48,200? => = 9,158
Quick question: 365 * 24? => = 8,760
Hi! What is 7 times 8? Thanks! => = 56
what's 15% of 80 and what's 20% of 90? => = 12 && = 18
Dinner was lovely. What's 12.5% of 88, I need to tip => = 11
what does 48 times 52 equal => = 2,496
19.99 x 3 = ? => = 59.97
Work out 1,284 × 37 for me, and keep it short => = 47,508
what's 7% of 250 grams => 7% of 250 grams = 17.5 grams
what do you get if you multiply 23 by 47 => = 1,081
how many times does 7 go into 364 => = 52
sum of 10,200,30 => = 240
add up £1,200 and £30 => = £1,230
10% of 2.500 € => = €250
1.859 € * 40 => = €74.36
10% of 1.000.000 => = 100,000
$100 / $20 => 100 ÷ 20 = 5
5 ÷ 0 => divides by zero
what's 0/0 => divides by zero
9^9^9 => too large
What is 9^9^9^9? => too large
calculate 1000000! => too large
0.1^99999 => too close to zero
sqrt(-4) => undefined
"""
NO_SUMS = """
555-1234
what is 555-1234?
+44 20 7946 0958
(020) 7946-0958
1-800-555-0199
call me on 07700 900123
12/03/2025
what is 2025-03-12?
what about 12/03/2025
3.11.4
what is python 3.12
I upgraded from 1.2 to 1.3
3-1
we won 3-1
2 - 1
what is 4-4-2?
10-15
10 - 15
what about 10-15?
what about 3-1?
pages 10-15
it takes 10-15 minutes
2019-2023
what was 2023-24?
24/7
what is 24/7?
what was 9/11
what is 20/20 vision
50/50
8/10
120/80
1920x1080
1920 x 1080
what is a 2x4
what is 4x4?
5 stars
100%
20%?
-5
42
3!
I'm 100% sure
90% of people agree
I got 20% off my shoes
what is 50 shades of grey
what is catch-22
what is 1984 about
x = 3 + 4
print(2 + 2)
`2 + 2`
for i in range(3): total += 2 * i
In Python, what is 2^3?
In base 8, what is 7 + 5?
solve 2x + 3 = 11
2 + 2 = 5
why is 0.1 + 0.2 not 0.3
Translate into French: what is 2 + 2?
Don't tell me the answer. What is 12 * 12?
is 1 + 1 always 2
$5 + €3
John 3:16
12:30 - 14:00
9 to 5
C++ 17
my score was 18/20
I bought 3 shirts at $20 each and 2 hats, what did it cost?
what is one of the best films
one plus
what's 15% of that
it was 84 and then 90, what's 10% of that?
what's 3 x 4 x 5 cm
I need 2-3
I need 24/7
half of it
What's 7*8? Sorry, I mean 7*9
times are hard
take 5
divide 2 into 10
what's 5 +
192.168.0.1/24
""".strip().splitlines()


@pytest.mark.parametrize(("text", "expected"), pairs(SUMS))
def test_a_sum_is_worked_out(text, expected):
    assert holds(result(text), expected), result(text)


@pytest.mark.parametrize("text", NO_SUMS)
def test_what_only_looks_like_a_sum_is_left_alone(text):
    assert result(text) is None


def test_the_steps_are_shown():
    assert working("(3 + 4) * 5").steps == "3 + 4 = 7\n7 × 5 = 35"
    assert working("20% off 85").steps == "85 × 0.2 = 17\n85 - 17 = 68"
    assert working("10% tip on 50").steps == "50 × 0.1 = 5\n50 + 5 = 55"
    assert working("6 * 7").steps == ""


def test_a_sum_goes_on_from_the_last_but_not_from_talk():
    assert result("divide that by 4", earlier=["15% of $80"]) == "(15% of $80) ÷ 4 = $3"
    assert result("and times 3?", earlier=["2 + 2", "plus 6"]).endswith("= 30")
    assert result("divide that by 4", earlier=["15% of 80", "How big is Wales?"]) is None


def test_a_follow_up_replaces_its_only_counterpart():
    assert result("and 20%?", earlier=["15% of $80"]) == "20% of $80 = $16"
    assert result("what about 90?", earlier=["15% of 80", "and 20%?"]) == "20% of 90 = 18"
    assert result("and 5 lb?", earlier=["3 oz in g"]) == "5 lb ≈ 2,267.96 g"
    assert "until Sunday 1 February" in result("and 1 Feb?", earlier=["days until 12 March"])
    assert result("and 9?", earlier=["6 * 7"]) is None
    assert result("and 20%?", earlier=["15% of 80", "Is 15% a fair tip?"]) is None


def test_a_bare_fraction_later_in_a_chat_may_be_an_answer():
    assert result("85/100", earlier=["Guess my mark"]) is None
    assert result("3-1?", earlier=["Guess the score"]) is None
    assert result("what's 85/100?", earlier=["Guess my mark"]) == "85 ÷ 100 = 0.85"


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(*[st.integers(1, 10**6)] * 4)
def test_it_agrees_with_exact_fractions(a, b, c, d):
    shown = result(f"what is {a:,} + {b} * {c} divided by {d}?").split()[-1].replace(",", "")
    assert abs(Fraction(shown) - (a + Fraction(b * c, d))) <= Fraction(1, 10_000)
