# The pictures in the README and in docs/, recorded by the program itself.

GALLERY := hearth bonfire candle classic blaze smoke words
GALLERY_RECORD = $(RUNNER) $(PROGRAM) --config /dev/null --quality high

gallery_hearth := --scene hearth --seed 4 --frames 740
gallery_bonfire := --scene bonfire --seed 1 --frames 400
gallery_candle := --scene candle --seed 1 --frames 600
gallery_classic := --scene classic --seed 1 --frames 300
gallery_blaze := --scene blaze --seed 5 --frames 312
gallery_smoke := --scene hearth --seed 4 --frames 500 --set oxygen=0.35
gallery_words := --scene hearth --seed 1 --frames 400 --text kmsfire

.PHONY: gallery $(GALLERY:%=gallery-%)
gallery: $(GALLERY:%=gallery-%) ## record the pictures in docs/images

$(GALLERY:%=gallery-%): gallery-%: $(PROGRAM)
	@mkdir -p docs/images
	$(GALLERY_RECORD) $(gallery_$*) --record docs/images/$*.png
