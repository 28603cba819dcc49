import pytest

from rules.clock import Clock, Daylight, parse_time, show_time
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "time"),
    [
        ("630", "06:30"),
        ("19.30", "19:30"),
        ("7:30 P.M.", "19:30"),
        ("12am", "00:00"),
        ("12 pm", "12:00"),
        ("Noon", "12:00"),
    ],
)
def test_a_time_as_people_type_it(typed, time):
    assert show_time(parse_time(typed)) == time


@pytest.mark.parametrize("typed", ["25:00", "6:60", "13pm", "dawn"])
def test_what_is_no_time_is_named(typed):
    with pytest.raises(Refusal, match=typed):
        parse_time(typed)


def test_night_runs_from_dusk_up_to_dawn():
    daylight = Daylight(dawn=300, dusk=1200)
    assert [daylight.is_night(it) for it in (1170, 1200, 0, 270, 300)] == [False, True, True, True, False]
    assert not Daylight().is_night(0)


def test_a_day_of_fifteen_hours_and_its_night_are_39_turns():
    clock = Clock(minute=300).after(39, Daylight(dawn=300, dusk=1200))
    assert (clock.turn, clock.day, clock.minute, clock.mover) == (40, 2, 300, 0)
