# With a 64-bit time_t, a 32-bit C library calls ioctl() by the second name.
$(UNIT)/fbdev/test_fbdev: private WRAP := ioctl __ioctl_time64
$(UNIT)/fbdev/test_fbdev: $(FAKE_DRM)
