import pytest

from tests.support.browser import CHROMIUM, demo_in_browser


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on PATH")
def test_a_newcomer_plays_both_games_and_finds_themselves_on_the_leaderboard(tmp_path):
    with demo_in_browser(tmp_path) as demo:
        demo.slash("craps bet field", "10")
        demo.click("Roll")
        demo.be(2)
        demo.slash("blackjack play", "10")
        while play := next((each for each in ("No insurance", "Stand") if each in demo.buttons), None):
            demo.click(play)
        assert any(label.startswith("Same bet $10") for label in demo.buttons)
        demo.slash("stats")
        leaderboard = demo.text.rpartition("used /stats")[2]
        assert "Player 1" in leaderboard and "Player 2" in leaderboard
