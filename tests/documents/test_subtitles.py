import pytest

from tests.documents.samples import read_here

SUBRIP = """1
00:00:01,000 --> 00:00:03,500
{\\an8}<i>Où est la gare ?</i>
<font color="#ffff00">Là-bas.</font>

2
00:00:04,000 --> 00:00:05,000
1984

3
00:00:05,000 --> 00:00:06,000
1984
4
01:10:06,000 --> 01:10:07,000
If a < b, then b > a.
"""
MEETING = """WEBVTT

NOTE made for a test

7f3c0e52-41d6/12-0
0:0:3.50 --> 0:0:5.570
<v Zoë Park>Fish &amp; chips
on Friday?</v>

NOTE Confidence: 0.9
of two lines

7f3c0e52-41d6/13-0
0:12:6.0 --> 0:12:7.130 align:start
<v.loud Sam>Yes.</v>
"""
SCROLLING = """WEBVTT
Kind: captions

00:00.000 --> 00:02.000 position:0%
\x20
plant<00:00.400><c> the</c><00:00.900><c> garlic</c>

00:02.000 --> 00:02.010 position:0%
plant the garlic
\x20

00:02.010 --> 00:04.000 position:0%
plant the garlic
in<00:02.500><c> autumn</c>
"""


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_subtitles_keep_their_words_and_lose_their_numbers_and_styles(encoding, line_end):
    assert read_here("Film.SRT", SUBRIP.replace("\n", line_end).encode(encoding)).text.splitlines() == [
        "[00:00:01] Où est la gare ? Là-bas.",
        "[00:00:04] 1984",
        "[00:00:05] 1984",
        "[01:10:06] If a < b, then b > a.",
    ]


def test_a_meetings_transcript_names_who_speaks():
    said = "[00:00:03] Zoë Park: Fish & chips on Friday?\n[00:12:06] Sam: Yes."
    assert read_here("meeting.vtt", MEETING.encode()).text == said


def test_captions_that_scroll_give_each_line_once():
    assert read_here("talk.vtt", SCROLLING.encode()).text == "[00:00] plant the garlic\n[00:02] in autumn"


def test_a_file_with_no_timings_is_read_as_it_is():
    assert read_here("notes.srt", b"Only words\n\nand more").text == "Only words\n\nand more"
