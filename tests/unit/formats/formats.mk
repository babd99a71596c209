$(UNIT)/formats/test_image_memory: WRAP := fopen64 malloc calloc jpeg_start_decompress
