$(UNIT)/app/test_idle_policy: WRAP := clock_gettime sound_cards_are_playing
