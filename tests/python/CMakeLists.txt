set(environment PYTHONPATH=${PROJECT_BINARY_DIR}/python)
crumple_add_pytests(python
    FILES arrays_test.py commands_test.py examples_test.py gym_test.py install_test.py pickle_test.py threads_test.py
    ENVIRONMENT ${environment})
# Under this name, the command that refreshes the reference pages refreshes the stub too.
crumple_add_pytests(python.Reference FILES stubs_test.py ENVIRONMENT ${environment})
