$(UNIT)/input/test_devices: $(UNIT)/input/fake_evdev.o
