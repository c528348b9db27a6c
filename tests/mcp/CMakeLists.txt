crumple_add_pytests(mcp FILES client_test.py protocol_test.py)
