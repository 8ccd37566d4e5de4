"""Written quests, which are data in areas, and the contests that gods start in play."""
