$(UNIT)/app/test_plan_run: WRAP := clock_gettime
