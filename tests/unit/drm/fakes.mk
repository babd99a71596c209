$(UNIT)/drm/test_display: $(UNIT)/drm/fake_drm.o $(UNIT)/drm/fake_console.o
