FAKE_VT_WRAP := open64 ioctl clock_gettime ppoll

$(UNIT)/drm/test_vt $(UNIT)/app/test_takeover: $(UNIT)/drm/fake_vt.o
$(UNIT)/drm/test_vt: WRAP := $(FAKE_VT_WRAP)
$(UNIT)/app/test_takeover: WRAP := $(FAKE_VT_WRAP) glob64

SESSION_TESTS := $(addprefix $(UNIT)/app/test_,session live_settings problems)
$(SESSION_TESTS): $(addprefix $(UNIT)/,drm/fake_vt.o drm/fake_drm.o drm/fake_console.o \
	drm/fake_atomic.o drm/fake_sysfs.o input/fake_evdev.o app/fake_peripherals.o)
$(SESSION_TESTS): WRAP := $(FAKE_VT_WRAP)
