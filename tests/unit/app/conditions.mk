$(UNIT)/app/test_conditions: WRAP := clock_gettime sound_cards_are_playing
