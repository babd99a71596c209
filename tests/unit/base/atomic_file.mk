$(UNIT)/base/test_atomic_file: WRAP := open64
