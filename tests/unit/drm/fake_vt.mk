FAKE_VT_WRAP := open64 ioctl clock_gettime ppoll

$(UNIT)/drm/test_vt $(UNIT)/app/test_takeover: $(UNIT)/drm/fake_vt.o
$(UNIT)/drm/test_vt: WRAP := $(FAKE_VT_WRAP)
$(UNIT)/app/test_takeover: WRAP := $(FAKE_VT_WRAP) glob64

$(UNIT)/app/test_session: $(UNIT)/drm/fake_vt.o $(UNIT)/drm/fake_drm.o $(UNIT)/drm/fake_console.o \
	$(UNIT)/drm/fake_atomic.o $(UNIT)/drm/fake_sysfs.o $(UNIT)/input/fake_evdev.o
$(UNIT)/app/test_session: WRAP := $(FAKE_VT_WRAP)
