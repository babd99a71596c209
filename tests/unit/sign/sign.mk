$(UNIT)/sign/test_sign: WRAP := malloc raqm_create
