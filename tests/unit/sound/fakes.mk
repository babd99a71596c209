$(addprefix $(UNIT)/sound/test_,player cards soundtrack): $(UNIT)/sound/fake_alsa.o
