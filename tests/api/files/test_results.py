import json
import re
from datetime import date, timedelta
from itertools import permutations
from pathlib import Path

import pytest

from tests.support.league import HEADER, POINTS, RESULTS, ROWS
from touchline.api.files.results import read_results
from touchline.api.files.text import Unreadable
from touchline.domain.match.model.sides import Pair
from touchline.domain.season.fixtures import clubs_in, league_table

AS_KEPT = Path(__file__).parents[4] / "shared" / "data" / "as-kept"
NEXT_YEAR = "".join(f"{row.replace('2023', '2024')}\n" for row in ROWS)
OTHER_CLUBS = "".join(re.sub("([A-Z])", r"New \1", row) + "\n" for row in ROWS)


@pytest.fixture
def read(tmp_path):
    def read(text, columns=None, **choice):
        (tmp_path / "results.csv").write_text(text, encoding="utf-8")
        return read_results(tmp_path / "results.csv", columns or {}, **choice)

    return read


def points(results):
    return {line.club: line.points for line in league_table(results.fixtures)}


def test_a_header_with_no_known_name_is_told_what_to_do(read):
    text = "Kotona,Vieraissa,Maalit K,Maalit V\nAlder,Birch,2,1\n"
    with pytest.raises(Unreadable, match=r"no header .* --column home_team=HEADER"):
        read(text)
    renamed = text.replace("Kotona,Vieraissa,Maalit K,Maalit V", "Home,Away,Home goals,Away goals")
    assert points(read(renamed)) == {"Alder": 3, "Birch": 0}


def test_every_measure_is_read(read):
    results = read(RESULTS)

    assert (points(results), results.notes) == (POINTS, [])
    assert results.fixtures[0].clubs == Pair("Aldwick", "Brémont")
    assert results.fixtures[0].counts == {
        "goals": Pair(3, 0),
        "shots": Pair(18, 6),
        "shots_on_target": Pair(8, 1),
        "fouls": Pair(9, 14),
        "corners": Pair(7, 2),
        "yellow_cards": Pair(1, 3),
        "red_cards": Pair(0, 0),
    }


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([HEADER, *reversed(ROWS)]),
        re.sub(r";(\d+)(?=[;\n])", r";\1,0", RESULTS.replace(",", ";")),
        RESULTS.replace("Corve", "CORVE ", 1),
        re.sub(r"2023-08-(\d\d)", r"\1 août 2023", RESULTS),
        RESULTS.replace("HomeTeam,AwayTeam,FTHG,FTAG", "home,away,home_score,away_score"),
        RESULTS.replace("HomeTeam,AwayTeam,FTHG,FTAG,HS,AS", "HT,AT,HG,AG,Home Shots,Shots (away)"),
        RESULTS.replace("HomeTeam,AwayTeam,FTHG,FTAG", "Team 1,Team 2,Goals 1,Goals 2"),
        RESULTS.replace("HomeTeam,AwayTeam,FTHG,FTAG", "home,visitor,hgoal,vgoal"),
    ],
)
def test_the_same_results_kept_another_way(read, text):
    assert read(text) == read(RESULTS)


@pytest.mark.parametrize("score", ["2-1", "2 – 1", "2:1", "2-1 (0-1)", "(4) 2–1 (3)", "'2-1"])
def test_a_score_in_one_column_is_not_the_half_time_score(read, score):
    (fixture,) = read(f"Team 1,HT,FT,Team 2\nAldwick,0-1,{score},Corve").fixtures

    assert (fixture.clubs, fixture.counts) == (Pair("Aldwick", "Corve"), {"goals": Pair(2, 1)})


def test_columns_with_other_names_can_be_pointed_out(read):
    text = RESULTS.replace("FTHG", "Tore")

    with pytest.raises(Unreadable, match="--column home_goals=HEADER"):
        read(text)
    assert read(text, {"home_goals": "tore"}) == read(RESULTS)


@pytest.mark.parametrize("rest", ["", ",,", ",NA,NA", ",P,P", ",-,-,0,0"])
def test_a_fixture_without_a_score_is_kept_as_unplayed(read, rest):
    results = read(f"{RESULTS}2023-08-28,Corve,Aldwick{rest}")

    assert [f.clubs for f in results.fixtures if not f.played] == [Pair("Corve", "Aldwick")]
    assert points(results) == POINTS


def test_blank_statistics_leave_the_score(read):
    assert read(RESULTS.replace("3,0,18,6,8,1,9,14,7,2,1,3,0,0", "3,0,18,,n/a,n/a")).fixtures[0].counts == {
        "goals": Pair(3, 0)
    }


def test_a_measure_that_is_always_nought_was_not_recorded(read):
    results = read("Home,Away,HG,AG,HF,AF\nAldwick,Corve,1,0,0,0")

    assert list(results.fixtures[0].counts) == ["goals"]
    assert results.notes == ["fouls are 0 in every match, and are taken as unrecorded"]


def test_no_row_is_left_out_or_counted_twice_without_a_word(read):
    results = read(f"{RESULTS}Round 4\nTotal,,,9,6\n{ROWS[0]}\nFrom,the programme,mostly")

    assert len(results.fixtures) == 7
    assert results.notes == [
        "row 8 is not a match: 'Round 4'",
        "row 9 is not a match: 'Total, 9, 6'",
        "row 11 is not a match: 'From, the programme, mostly'",
        "rows 2 and 10 have the same clubs and date, and both are counted",
    ]


def test_a_club_that_is_hardly_there_may_be_misspelt(read):
    results = read((RESULTS + NEXT_YEAR).replace("Corve", "Crove", 1), season="all")

    assert results.notes == ["'Crove' is in 1 row and most clubs in 6: is it misspelt?"]


def test_every_bad_cell_is_named(read):
    rows = ["A,B,1,", "A,A,1,0", ",B,1,0", "A,B,1.5,-1", "A,\x1b[0mB,1,0"]

    with pytest.raises(Unreadable) as refused:
        read("\n".join(["Home,Away,HG,AG", *rows]))

    assert re.findall(r"row (\d), column (\w+)", str(refused.value)) == [
        ("2", "AG"),
        ("3", "Away"),
        ("4", "Home"),
        ("5", "HG"),
        ("5", "AG"),
        ("6", "Away"),
    ]


@pytest.mark.parametrize(("cell", "cause"), [("02-Jan", "is not a score"), ("15:00", "may be a time")])
def test_a_score_that_a_spreadsheet_has_changed_is_not_guessed_at(read, cell, cause):
    with pytest.raises(Unreadable, match=cause):
        read(f"Home,Score,Away\nAldwick,{cell},Corve")


def labelled(header, **parts):
    rows = (f"{label},{row}" for label, part in parts.items() for row in part.splitlines())
    return "\n".join([f"{header},{HEADER}", *rows])


@pytest.mark.parametrize(
    ("text", "flag", "listed", "choice"),
    [
        (RESULTS + NEXT_YEAR, "season", "'2023' (6 rows), '2024' (6 rows)", "2023"),
        (
            RESULTS + NEXT_YEAR.replace("2024-08", "2024-01").replace("Corve", "Eyot"),
            "season",
            "'2024'",
            "2023",
        ),
        (labelled("Season", old="\n".join(ROWS), new="\n".join(ROWS)), "season", "'old' (6 rows)", "Old"),
        (labelled("Div", E0="\n".join(ROWS), E1=OTHER_CLUBS), "league", "'E1' (6 rows)", "e0"),
        (RESULTS + OTHER_CLUBS, "league", "never meet: 'Aldwick' (6 rows), 'New Aldwick'", "Corve"),
    ],
)
def test_several_seasons_or_leagues_need_a_choice(read, text, flag, listed, choice):
    with pytest.raises(Unreadable, match=f"holds 2 {flag}s.*--{flag} NAME") as refused:
        read(text)

    assert listed in str(refused.value)
    assert read(text, **{flag: choice}) == read(RESULTS)
    assert len(read(text, **{flag: "all"}).fixtures) == 12
    with pytest.raises(Unreadable, match=f"has no {flag} 'other'"):
        read(text, **{flag: "other"})


def test_undated_seasons_show_in_who_meets(read):
    text = re.sub(r"(?m)^[^,]*,", "", RESULTS + NEXT_YEAR.replace("Corve", "Eyot"))

    with pytest.raises(Unreadable, match=r"several seasons.*--season all"):
        read(text)
    assert len(clubs_in(read(text, season="all").fixtures)) == 5


def test_a_long_break_or_a_second_meeting_is_no_new_season(read):
    returns = [re.sub(r"2023-08(-\d\d),(\w+),(\w+)", r"2024-07\1,\3,\2", row) for row in ROWS]

    assert len(read(RESULTS + "\n".join(returns)).fixtures) == 12
    assert len(read(RESULTS + NEXT_YEAR.replace("2024-08", "2024-02")).fixtures) == 12


def season_of(clubs, start, label=""):
    """Each club is at home to each other, a match a week."""
    pairs = enumerate(permutations(clubs, 2))
    return "".join(
        f"{date.fromisoformat(start) + timedelta(weeks=n)},{h},{a},1-0,{label}\n" for n, (h, a) in pairs
    )


DATED = "Date,Home,Away,Score,Season\n"


def test_a_club_that_comes_back_does_not_join_the_seasons_that_it_left(read):
    text = (
        DATED
        + season_of("ABCD", "2020-08-01")
        + season_of("ABCE", "2021-02-01")
        + season_of("ABDE", "2022-01-01")
    )

    for season, clubs in {"2020": "ABCD", "2021": "ABCE", "2022": "ABDE"}.items():
        results = read(text, season=season)
        assert (len(results.fixtures), clubs_in(results.fixtures), results.notes) == (12, list(clubs), [])


@pytest.mark.parametrize("labels", [("", ""), ("2020", "2022")])
def test_a_season_whose_fixtures_come_round_more_often_than_the_others_gets_a_note(read, labels):
    twice = season_of("ABCD", "2020-02-01", labels[0]) + season_of("ABCD", "2020-08-01", labels[0])
    text = DATED + twice + season_of("ABCD", "2022-02-01", labels[1])

    (note,) = read(text, season="2020").notes

    assert "fixtures come round more often than in the file's other seasons" in note
    assert read(text, season="2022").notes == read(text, season="all").notes == []


def test_two_seasons_with_no_break_between_them_get_a_note(read):
    (note,) = read(DATED + season_of("ABCD", "2020-02-01") + season_of("ABCE", "2020-05-01")).notes

    assert "more than one season: A are at home to B more than once, while some clubs never meet" in note


def test_no_list_of_choices_is_cut_before_the_likely_one(read):
    text = "Season,Home,Away,Score\n" + "".join(f"{year}-x,A,B,1-0\n" for year in range(1800, 2030))

    with pytest.raises(Unreadable, match=r"seasons: '2023-x' .* '1998-x' \(1 row\), and 30 more\."):
        read(text, season="2023")


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,home_goal,away_goal,home_score,away_score\nA,B,Ek 3|Oz 9,Li 80,2,1\nB,A,,,0,0",
        "Home,Away,home_goals,away_goals,Score\nA,B,Ek 3|Oz 9,Li 80,2-1\nB,A,,,0-0",
        "Home,Away,FTHG,FTAG,HG,AG\nA,B,,,2,1\nB,A,,,0,0",
        "Home,Away,FT,Result\nA,B,yes,2-1\nB,A,yes,0-0",
        "Team 1,Team 2,Home,Away,Score\nA,B,2,1,2-1\nB,A,0,0,0-0",
    ],
)
def test_a_column_is_passed_over_if_it_does_not_hold_what_its_name_suggests(read, text):
    assert read(text) == read("Home,Away,Score\nA,B,2-1\nB,A,0-0")


def test_a_tournament_is_a_league_and_any_other_column_can_be_named_as_one(read):
    text = "Home,Away,Score,tournament\nA,B,1-0,Friendly\nB,A,2-2,Cup\nA,B,0-1,Cup"
    renamed = text.replace("tournament", "Sarja")

    assert points(read(text, league="Cup")) == {"A": 1, "B": 4}
    with pytest.raises(Unreadable, match=r"which no column names \(see --column\)"):
        read(renamed, league="Cup")
    assert read(renamed, {"league": "Sarja"}, league="Cup") == read(text, league="Cup")


TWO_YEARS = season_of("ABCD", "2020-08-01") + season_of("ABCD", "2021-08-01")
MONTHS = {"08": "agosto", "09": "septiembre", "10": "octubre"}


def with_dates(header, spell):
    rows = re.sub(r"(\d+)-(\d+)-(\d+)", lambda found: spell(*found.groups()), TWO_YEARS)
    return DATED.replace("Date", header) + rows


@pytest.mark.parametrize(
    "text",
    [
        with_dates("year,month,day", lambda y, m, d: f"{y},{int(m)},{int(d)}"),
        with_dates("year,month,day", lambda y, m, d: f"{y}.0,{int(m)}.0,{int(d)}.0"),
        with_dates("Día,Mes,Año", lambda y, m, d: f"{d},{MONTHS[m]},{y}"),
        with_dates("Year,Month,Day,Date", lambda y, m, d: f"{y},{m},Sat,{d}/{m}/{y}"),
        with_dates("Date", lambda y, m, d: f"{d} de {MONTHS[m]} de {y}"),
    ],
    ids=range(5),
)
def test_seasons_are_told_apart_however_their_dates_are_kept(read, text):
    with pytest.raises(Unreadable, match=r"2 seasons: '2020' \(12 rows\), '2021' \(12 rows\)"):
        read(text)


def test_dates_that_cannot_be_read_get_one_note_and_so_do_the_seasons_they_may_hide(read):
    text = with_dates("Date", lambda y, m, d: f"{d} {MONTHS[m]}").replace("1-0", "2-0", 12)

    dates, seasons = read(text).notes

    assert re.fullmatch(r"row 2: the date '01 agosto' cannot be read.*first of 24 such notes\)", dates)
    assert "more than one season: its fixtures come round more than once, and no dates say when" in seasons


def test_matches_that_run_over_years_get_a_note(read):
    (note,) = read(DATED + "2018-07-15,A,B,1-0\n2018-07-18,A,C,1-0\n2022-12-18,C,B,2-0").notes

    assert "more than one season: its matches run from 2018-07-15 to 2022-12-18" in note


@pytest.mark.parametrize(
    "text",
    [
        "Team 1,FT,ET,P,Team 2\nA,1-1,2-1,,B\nB,0-0,,,A",
        "Home,Away,HG,AG,AET\nA,B,0,0,2-1\nB,A,0,0,",
        "Home,Away,Score\nA,B,1-1 (2-1 a.e.t.)\nB,A,0-0",
        "Home,Away,Score,ET\nA,B,2-1,15:00\nB,A,0-0,19:30",
    ],
)
def test_a_match_counts_at_its_score_after_extra_time(read, text):
    assert read(text) == read("Home,Away,Score\nA,B,2-1\nB,A,0-0")


def test_a_column_with_only_the_goals_of_extra_time_is_not_taken_for_the_score(read):
    with pytest.raises(Unreadable, match="row 2, column ET: the score after extra time must include"):
        read("Home,Away,FT,ET\nA,B,1-1,1-0")


@pytest.mark.parametrize("column", range(5))
@pytest.mark.parametrize("error", ["#N/A", "#¡REF!"])
def test_a_spreadsheets_error_is_refused_in_any_column_that_is_used(read, column, error):
    header, cells = ["Date", "Home", "Away", "Score", "Season"], ["2020-08-01", "A", "B", "1-0", "2020"]
    cells[column] = error

    with pytest.raises(Unreadable, match=f"row 2, column {header[column]}: '{error}' is a spreadsheet's"):
        read(DATED + ",".join(cells))


def test_a_running_count_is_no_part_of_a_name(read):
    text = "Home,Away,Score\nA (1),B (1),1-0\nC (1),A (2),2-2\nB (2),C (2),0-1"

    assert points(read(text)) == {"A": 4, "B": 0, "C": 4}


@pytest.mark.parametrize("rows", ["A (1),A (2),1-0", "A (1),B,1-0\nA (2),B,1-0"])
def test_the_numbered_teams_of_one_club_stay_apart(read, rows):
    assert {"A (1)", "A (2)"} <= points(read(f"Home,Away,Score\n{rows}")).keys()


@pytest.mark.parametrize(
    "goals", ["home_goals_full_time,away_goals_full_time", "FT Home Score,FT Away Score", "HG,AG"]
)
def test_a_letter_for_the_result_is_not_the_score(read, goals):
    assert points(read(f"home,away,{goals},result\nA,B,1,0,H\nB,A,2,2,D")) == {"A": 4, "B": 1}


def test_goals_with_unknown_names_beside_such_a_letter_are_asked_for(read):
    with pytest.raises(Unreadable, match=r"no column for the home goals.*--column home_goals=HEADER"):
        read("home,away,for,against,result\nA,B,1,0,H\nB,A,2,2,D")


@pytest.mark.parametrize(
    "text",
    [
        "Date,Team,Opponent,Venue,GF,GA\n2020-08-01,A,B,Home,1,0\n2020-08-01,B,A,Away,0,1",
        "match,team,home,goals\n1,A,1,1\n1,B,0,0",
    ],
)
def test_a_row_for_each_team_gets_one_message(read, text):
    with pytest.raises(
        Unreadable, match=r"^seems to have a row for each team\. It needs a row for each match"
    ):
        read(text)


@pytest.mark.parametrize("other", [r"\1,\2,\3,1-0", r"\1,\3,\2,0-1"])
def test_a_file_that_lists_its_matches_twice_is_not_counted_twice(read, other):
    text = DATED + re.sub(r"(.*),(\w),(\w),1-0", rf"\g<0>\n{other}", season_of("ABCD", "2020-08-01"))

    with pytest.raises(Unreadable, match=r"^lists its matches twice.*rows 2 and 3\. Keep one row"):
        read(text)


def test_many_notes_of_one_kind_become_one(read):
    results = read(RESULTS + "A long aside\n" * 696 + f"{ROWS[0]}\n" * 6)

    assert results.notes[:2] == [
        "row 8 is not a match: 'A long aside' (the first of 696 such notes)",
        "rows 2 and 704 have the same clubs and date, and both are counted (the first of 6 such notes)",
    ]


PLAYED = {"date": "2024-08-03", "team1": "A", "team2": "B"}
TO_COME = {"date": "2024-08-10", "team1": "B", "team2": "A"}


@pytest.mark.parametrize(
    "document",
    [
        {"name": "League", "matches": [PLAYED | {"score": {"ht": [0, 1], "ft": [2, 1]}}, TO_COME]},
        {"matches": [PLAYED | {"score": {"et": [2, 1], "ft": [1, 1]}}, TO_COME | {"score": {}}]},
        {"matches": [PLAYED | {"score": {"ft": ["1", "1"], "et": ["2", "1"]}}, TO_COME]},
        {"matches": [PLAYED | {"score": {"ft": [2, 1], "et": None}}, TO_COME]},
        {"matches": [PLAYED | {"score": {"ft": [0, 0], "et": [2, 1], "p": [4, 5]}}, TO_COME]},
        {"matches": [PLAYED | {"score1": 0, "score2": 0, "score1et": 2, "score2et": 1}, TO_COME]},
        {"matches": [PLAYED | {"score1": 2, "score2": 1, "score1et": None, "score2et": None}, TO_COME]},
        {"matches": [PLAYED | {"score": [2.0, 1]}, TO_COME | {"score": None}]},
        {"rounds": [{"matches": [PLAYED | {"score": {"ft": [2, 1]}}]}, {"matches": [TO_COME]}]},
        {"matches": [PLAYED | {"team1": {"key": "a", "name": "A"}, "score1": 2, "score2": 1}, TO_COME]},
    ],
)
def test_openfootball_in_each_of_its_layouts(read, document):
    assert read(json.dumps(document, indent=2)) == read("Home,Away,Score\nA,B,2-1\nB,A,")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"matches": [', "not JSON in openfootball's layout: .*truncated"),
        ('{"matches": [1]}', r"\$.matches\[0\]"),
        ('{"clubs": []}', "needs openfootball's `matches`"),
        ('{"matches": [{"x": ' + "[" * 100_000, "not JSON"),
        (json.dumps({"matches": [TO_COME, PLAYED | {"score": {"ft": [2]}}]}), "row 2, column score"),
        (json.dumps({"matches": [{str(n): 0} for n in range(1001)]}), "at most 1,000,000 values"),
    ],
    ids=range(6),
)
def test_other_json_is_told_what_it_lacks(read, text, cause):
    with pytest.raises(Unreadable, match=cause):
        read(text)


@pytest.mark.outside_data
@pytest.mark.skipif(not AS_KEPT.is_dir(), reason="the public results files are not beside the repository")
@pytest.mark.parametrize(
    ("name", "matches", "clubs"),
    [
        ("score-in-one-column", 380, 20),
        ("latin1-ragged", 380, 20),
        ("short-dates-empty-row", 552, 24),
        ("goals-only", 182, 14),
        ("quoted-commas", 380, 20),
    ],
)
def test_public_files_as_they_are_kept(name, matches, clubs):
    results = read_results(AS_KEPT / f"{name}.csv", {})

    assert [fixture.played for fixture in results.fixtures] == [True] * matches
    assert (len(clubs_in(results.fixtures)), results.notes) == (clubs, [])
