FAKE_DRM := $(addprefix $(UNIT)/drm/,fake_drm.o fake_atomic.o fake_console.o)

$(UNIT)/drm/test_display $(UNIT)/drm/test_planes: $(FAKE_DRM)
