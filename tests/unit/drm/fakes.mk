$(UNIT)/drm/test_display: $(UNIT)/drm/fake_drm.o
