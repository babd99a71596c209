$(UNIT)/input/test_cec: private WRAP := glob64 open64 ioctl __ioctl_time64
$(UNIT)/input/test_cec: $(FAKE_DRM)
