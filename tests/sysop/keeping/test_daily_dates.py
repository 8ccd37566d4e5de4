from axefang.share.lifecycle import opened
from axefang.sysop.daily import back_up_if_due


def test_backups_dated_by_a_wrong_clock_do_not_crowd_out_real_ones(game):
    game.backups.mkdir(exist_ok=True)
    yesterday = game.backups / "daily-2001-01-01.zip"
    with opened(game) as hub:
        for day in range(10, 10 + hub.settings.daily_backups):
            (game.backups / f"daily-2999-01-{day}.zip").touch()
        yesterday.touch()
        assert back_up_if_due(hub)
    assert yesterday.exists()
