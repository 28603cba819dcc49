from bot.discord_bot.throttle import Throttle


def test_a_minutes_commands_are_spent_at_once_and_earned_back_evenly():
    now = 0
    throttle = Throttle(3, lambda: now)
    assert [throttle.wait(1) for _ in range(5)] == [0, 0, 0, 20, 20]
    assert throttle.wait(2) == 0
    now = 20
    assert [throttle.wait(1) for _ in range(2)] == [0, 20]
    now = 1000
    assert [throttle.wait(1) for _ in range(4)] == [0, 0, 0, 20]


def test_zero_is_no_limit():
    throttle = Throttle(0, lambda: 0)
    assert not any(throttle.wait(1) for _ in range(1000))
