$(UNIT)/app/test_playback: WRAP := clock_gettime
