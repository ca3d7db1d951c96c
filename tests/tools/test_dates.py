from zoneinfo import ZoneInfo

import pytest

from tests.tools.asking import NOW, holds, pairs, result

QUESTIONS = """
days until 12 March => It is 57 days until Thursday 12 March 2026.
how many days till march 12th? => 57 days
How many days are left until the 12th of March 2027? => 422 days
hw many sleeps til xmas => 345 days
how long until Easter => 81 days until Sunday 5 April 2026
how many weeks until 1 June => 19 weeks and 5 days (138 days)
days to 2 January => 2 January 2027
how many days until 29 Feb => 29 February 2028
how many days until friday => 2 days
How many days until the end of the year? => 351 days
days until 1 Jan 2026 => 13 days since
how many days since 25 December => 20 days since Thursday 25 December 2025
how long ago was 20 July 1969 => 56 years, 5 months and 25 days
How many days has it been since 2025-11-01? => 74 days
how many days between 3 March 2025 and 17 April 2025 => is 45 days
how many days are there between Jan 5, 2024 and March 1, 2024? => 56 days
days from 20 Dec to 6 Jan => 17 days
number of nights between 25/07/2026 and 03/08/2026 => 9 days
how many months between 1 Feb 2020 and 15 May 2021 => 15 months and 14 days
how many working days until 30 January => 12 working days
days until 3/4/2026 => 3 April 2026 && 4 March 2026
what's the date 90 days from today => Tuesday 14 April 2026
what date is 6 weeks after 3 March => 14 April 2026
30 days before 12 March 2026 => 10 February 2026
what day will it be in 100 days => Friday 24 April 2026
what was the date three weeks ago => 24 December 2025
today + 45 days => 28 February 2026
add 1 month to 31 January 2026 => 28 February 2026
10 business days from today => 28 January 2026
what day of the week is 4 July 2026 => is a Saturday
what day was 11/9/2001? => Tuesday && Friday
What day does Christmas fall on this year? => is a Friday
how old am I if I was born on 4 May 1990 => 35 years, 8 months and 10 days
how many days left in the year => 351 days
how many days away is 14 February => 31 days
days between monday and friday => From Monday 19 January 2026
days until 14 January => That is today
what day is tomorrow => Tomorrow is Thursday 15 January 2026.
what day is it => Today is Wednesday 14 January 2026.
What's today's date? => Today is Wednesday 14 January 2026.
what time is it? => It is 9:30 am on Wednesday 14 January 2026.
do you have the time => 9:30 am
what time will it be in 90 minutes => 11:00 am
what time was it 10 hours ago => 11:30 pm on Tuesday 13 January
how long until 5pm => 7 hours and 30 minutes
how long from 9:15 to 5:40 => 8 hours and 25 minutes
hours between 22:00 and 6:00 => is 8 hours
days until 31 February => no such day
how many days until 45/13/2026 => no such day
what date is 99999999 years from today => outside the years
"""
OTHERS = """
12 March
my birthday is 12 March
see you in 3 days
in 3 days
3 days ago
how many days until my birthday
how many days until I hear back
how many days should I spend in Rome
how long until the paint dries
how long to boil an egg
how long to march 12 miles
how many days in a year
what happened on 20 July 1969
what day is best for flying
when is Christmas
how many days until next Friday
I start on 3 March. How many days until 12 March?
Pretend it is winter. How many days until 12 March?
I'm away from 3 March to 9 March
how old is the universe
28 days later
what is time
what time is dinner
what time is it in Narnia
how long until 25:00
The film starts at 8. What time is it?
two weeks from now I'll be in Spain
""".strip().splitlines()


@pytest.mark.parametrize(("text", "expected"), pairs(QUESTIONS))
def test_days_are_counted(text, expected):
    assert holds(result(text), expected), result(text)


@pytest.mark.parametrize("text", OTHERS)
def test_other_talk_of_days_is_left_alone(text):
    assert result(text) is None


def test_the_time_in_another_city():
    there = NOW.astimezone(ZoneInfo("Asia/Kathmandu"))
    assert f"In Kathmandu it is {there.hour % 12 or 12}:{there:%M}" in result("What time is it in Kathmandu?")
