crumple_add_tests(control
    SOURCES property_test.cpp
            arcade_test.cpp bad_input_test.cpp codec_test.cpp commands_test.cpp confinement_test.cpp contact_test.cpp
            driver.cpp history_test.cpp joints_test.cpp json_test.cpp log_test.cpp outputs_test.cpp recording_test.cpp
            reference.cpp reference_test.cpp scenario_test.cpp scene_settings_test.cpp scene_test.cpp schema_test.cpp
            schemas.cpp stream_test.cpp tools_test.cpp
    LINK crumple::crumple)
crumple_add_pytests(control FILES schemas_test.py)
