.PHONY: check-video
check-video: $(PROGRAM) ## try the ffmpeg recipe in docs/sound.md
	@tests/install-packages.sh ffmpeg
	@tests/check-video.sh $(PROGRAM)
